package io.idlewind.cli.command;

import com.google.common.io.Resources;
import io.idlewind.cli.control.Fields;
import io.idlewind.engine.common.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Make a starter project that runs at once. It overwrites nothing.",
        footer = {"%nExamples:", "  idlewind init pipelines", "  idlewind init pipelines --java"})
final class InitCommand extends Action {
    @Parameters(paramLabel = "FOLDER", arity = "0..1", description = "Where to make it; by default, here.")
    Path folder = Path.of("");

    @Option(
            names = "--java",
            description = "Write the DAG in Java, with a Maven build and a test, rather than in YAML.")
    boolean java;

    @Override
    protected int run(Session session) throws IOException {
        List<String> names = java ? List.of("dags/Etl.java", "test/EtlTest.java", "pom.xml") : List.of("dags/etl.yaml");
        for (String name : names) {
            if (Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
                throw new BadInput(folder.resolve(name) + " exists; give another folder");
            }
        }
        for (String name : names) {
            copy(name, folder.resolve(name));
        }
        if (!Files.exists(folder.resolve(".gitignore"), LinkOption.NOFOLLOW_LINKS)) {
            Files.writeString(folder.resolve(".gitignore"), ".idlewind/\ntarget/\n");
        }
        List<String> made =
                names.stream().map(name -> folder.resolve(name).toString()).toList();
        return answer(
                session.terminal(),
                new Fields().with("files", made),
                "Made ",
                String.join(", ", made),
                ". Now try: idlewind run ",
                made.getFirst());
    }

    private static void copy(String name, Path file) {
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            Files.write(file, Resources.toByteArray(Resources.getResource(InitCommand.class, "starter/" + name)));
        } catch (IOException e) {
            throw new BadInput(file + " cannot be written; give a folder that you may write to", e);
        }
    }
}
