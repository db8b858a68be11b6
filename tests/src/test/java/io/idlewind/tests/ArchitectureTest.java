package io.idlewind.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.idlewind");

    @Test
    void theApiStandsAlone() {
        classes()
                .that()
                .resideInAPackage("io.idlewind.api..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("io.idlewind.api..", "java..", "org.jspecify..")
                .check(PRODUCT);
    }

    @Test
    void theEngineKnowsNoAdapter() {
        noClasses()
                .that()
                .resideInAPackage("io.idlewind.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.idlewind.operators..",
                        "io.idlewind.aws..",
                        "io.idlewind.cli..",
                        "software.amazon..",
                        "java.sql..")
                .check(PRODUCT);
    }

    @Test
    void operatorsHaveOnlyWhatUsersHave() {
        noClasses()
                .that()
                .resideInAPackage("io.idlewind.operators..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.idlewind.engine..", "io.idlewind.aws..", "io.idlewind.cli..")
                .check(PRODUCT);
    }

    @Test
    void theEnginesPackagesFormNoCycle() {
        slices().matching("io.idlewind.engine.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void decisionsTakeTheirTimeAndChanceFromThePorts() {
        noClasses()
                .that()
                .resideInAnyPackage(Stream.of("run", "tries", "flow", "limit", "notice", "dag", "work")
                        .map(name -> "io.idlewind.engine." + name)
                        .toArray(String[]::new))
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Random.class, UUID.class, ThreadLocalRandom.class)
                .check(PRODUCT);
    }
}
