package io.idlewind.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.TaskState;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.load.Loaded;
import io.idlewind.testkit.DagTester;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** A page's YAML, Python and Java, saved in one folder as a reader would save them. */
final class PageDags {
    /** Just after the hour, so that no schedule's first run waits for one that came before the start. */
    private static final Instant START = Instant.parse("2030-01-07T00:30:00Z");

    private static final Pattern NAMED = Pattern.compile("(?:#|//) dags/(\\w+\\.\\w+)");
    private static final Pattern JAVA_TYPE = Pattern.compile("(?:class|record) (\\w+)");
    private static final Pattern BARE_TASKS = Pattern.compile("\\w+:\\s+\\{?operator:");
    private static final String IMPORTS =
            "import io.idlewind.api.*; import io.idlewind.api.dag.*; import io.idlewind.api.hook.*;"
                    + " import java.math.*; import java.time.*; import java.util.*;";
    private static final String TEST_IMPORTS = "import io.idlewind.testkit.*; import org.junit.jupiter.api.Test;"
            + " import static org.junit.jupiter.api.Assertions.*;";

    private final Path folder;
    private final Path tests;
    private final List<String> stubbed = new ArrayList<>();
    private final List<String> testClasses = new ArrayList<>();
    private int saved;

    PageDags(Page page, Path project) throws IOException {
        folder = project.resolve("dags");
        tests = project.resolve("page-tests");
        for (Page.Block block : page.blocks("yaml", "python", "java")) {
            stubbed.addAll(block.skips());
            save(block);
        }
    }

    /** They load with no warning, and each has a run in which nothing fails. */
    void run() {
        if (saved == 0) {
            return;
        }
        Loaded loaded = new DagLoader(Map.of(), START).load(folder);
        assertThat(loaded.report()).isEmpty();
        List<DagDefinition> dags = loaded.deployment().dags();
        assertThat(dags).as("the DAGs that use the page's code").isNotEmpty();
        try (DagTester tester = DagTester.of(folder, START)) {
            for (String task : stubbed) {
                assertThat(dags)
                        .filteredOn(dag ->
                                dag.tasks().stream().anyMatch(each -> each.id().equals(task)))
                        .as("the DAG of skip=%s", task)
                        .singleElement()
                        .satisfies(dag -> tester.dag(dag.id()).stub(task).succeeds());
            }
            tester.advance(Duration.ofDays(1));
            dags.stream()
                    .filter(dag -> tester.dag(dag.id()).runs().isEmpty())
                    .toList()
                    .forEach(dag -> tester.dag(dag.id()).run());
            for (DagDefinition dag : dags) {
                assertThat(tester.dag(dag.id()).runs()).isNotEmpty().allSatisfy(run -> {
                    run.assertSucceeded();
                    assertThat(run.states()).as("%s", run).doesNotContainValue(TaskState.FAILED);
                });
            }
            assertThat(tester.warnings()).isEmpty();
        }
    }

    /** Compiles and calls the page's JUnit tests. */
    void runTests() throws IOException, ReflectiveOperationException {
        for (String name : testClasses) {
            String[] arguments = {
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                tests.resolve(name + ".java").toString()
            };
            assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments))
                    .as("the status of javac")
                    .isZero();
            try (URLClassLoader loader = new URLClassLoader(
                    new URL[] {tests.toUri().toURL()}, getClass().getClassLoader())) {
                Constructor<?> constructor = loader.loadClass(name).getDeclaredConstructor();
                constructor.setAccessible(true);
                for (Method method : constructor.getDeclaringClass().getDeclaredMethods()) {
                    if (method.isAnnotationPresent(Test.class)) {
                        method.setAccessible(true);
                        method.invoke(constructor.newInstance());
                    }
                }
            }
        }
    }

    private void save(Page.Block block) throws IOException {
        String text = block.text();
        String id = "example_" + saved;
        String name = id + ".yaml";
        Matcher named = NAMED.matcher(text);
        if (named.lookingAt()) {
            name = named.group(1);
        } else if (block.language().equals("java")) {
            String type =
                    JAVA_TYPE.matcher(text).results().findFirst().orElseThrow().group(1);
            name = type + ".java";
            text = IMPORTS + text;
            if (text.contains("@Test")) {
                testClasses.add(type);
                write(tests.resolve(name), TEST_IMPORTS + text);
                return;
            }
        } else if (BARE_TASKS.matcher(text).lookingAt()) {
            text = id + ":\n  tasks:\n" + text.indent(4);
        } else if (block.language().equals("yaml")) {
            // The loader passes over YAML that is not a DAG file.
            assertThat(text).containsPattern("(?m)^  (tasks|task_groups):");
        }
        write(folder.resolve(name), text);
        saved++;
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
    }
}
