package io.idlewind.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.definition.Bundle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;

class BundleTest extends LoaderFixture {
    static List<String> names(Loaded loaded) {
        List<String> names = new ArrayList<>();
        try (ZipInputStream zip =
                new ZipInputStream(loaded.deployment().bundle().zip().openStream())) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                names.add(entry.getName());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return names;
    }

    @Test
    void dependsOnNamesAndContentsAlone() throws IOException {
        Path script = write("sql/a.sql", "select 1");
        Bundle first = load("d: {" + ONE_TASK + "}").deployment().bundle();
        Files.setLastModifiedTime(script, FileTime.fromMillis(0));
        Bundle touched = load(folder).deployment().bundle();
        write("sql/a.sql", "select 2");

        assertThat(touched.hash()).isEqualTo(first.hash());
        assertThat(touched.zip().read()).isEqualTo(first.zip().read());
        assertThat(load(folder).deployment().bundle().hash()).isNotEqualTo(first.hash());
    }

    @Test
    void leavesOutClutterCredentialsAndEscapingLinks() throws IOException {
        Path outside = write("outside.txt", "");
        Stream.of(
                        ".env",
                        "prod.env",
                        ".git/config",
                        "env/pyvenv.cfg",
                        "env/lib/x.py",
                        "lib/__pycache__/x.pyc",
                        "pom.xml",
                        "target/x.class",
                        "lib/build/x.sql")
                .forEach(path -> write("dags/" + path, ""));
        write("dags/d.yaml", "d: {" + ONE_TASK + "}");
        Files.createSymbolicLink(folder.resolve("dags/out.txt"), outside);
        Files.createSymbolicLink(folder.resolve("dags/in.xml"), Path.of("pom.xml"));
        Files.createSymbolicLink(folder.resolve("dags/lib/loop"), Path.of(".."));
        Loaded loaded = load(folder.resolve("dags"));

        assertThat(names(loaded)).containsExactly("d.yaml", "in.xml", "lib/build/x.sql", "pom.xml");
        assertThat(report(loaded))
                .singleElement()
                .asString()
                .startsWith("dags/out.txt: warning: this is left out, as it links");
    }

    @Test
    void ignoredFilesStayOutUnlessADagNamesThem() {
        write(".airflowignore", "# globs\nlib/\n*.md\n!keep.md\n.*_old\\.yaml\n");
        Stream.of("a.md", "keep.md", "lib/unused.py", "lib/util.py").forEach(path -> write(path, ""));
        write("sub/d_old.yaml", "broken: [");
        write("lib/jobs.py", "from lib import util\ndef load(): pass");
        Loaded loaded = load("d: {tasks: {a: {operator: PythonOperator, python_callable: lib.jobs.load}}}");

        assertThat(loaded.problems()).isEmpty();
        assertThat(names(loaded)).containsExactly("dag.yaml", "keep.md", "lib/jobs.py", "lib/util.py");
    }

    @Test
    void takesOnlyNamedFilesFromAHomeFolder() {
        environment.put("HOME", folder.toString());
        Stream.of("diary.txt", "data/rows.csv", ".aws/credentials").forEach(path -> write(path, ""));
        write("run.sh", "cat data/rows.csv .aws/credentials");
        Loaded loaded = load(write("d.yaml", "d: {tasks: {a: {operator: BashOperator, bash_command: run.sh}}}"));

        assertThat(names(loaded)).containsExactly("d.yaml", "data/rows.csv", "run.sh");
        assertThat(report(loaded)).singleElement().asString().contains("only the files that it names");
    }

    @Test
    void followsLinksBetweenFoldersOnlyUntilTheyComeRound() throws IOException {
        write("a/x.sql", "");
        write("b/y.sql", "");
        Files.createSymbolicLink(folder.resolve("a/b"), folder.resolve("b"));
        Files.createSymbolicLink(folder.resolve("b/a"), folder.resolve("a"));

        assertThat(names(load("d: {" + ONE_TASK + "}")))
                .containsExactly("a/b/y.sql", "a/x.sql", "b/a/x.sql", "b/y.sql", "dag.yaml");
    }

    @Test
    void namesATemplateFileThatIsNotUtf8AndReadsSuchAnIgnoreFile() throws IOException {
        Files.writeString(folder.resolve(".airflowignore"), "# caf\u00e9\nold\n", StandardCharsets.ISO_8859_1);
        Files.writeString(folder.resolve("a.sh"), "echo caf\u00e9", StandardCharsets.ISO_8859_1);
        write("old/broken.yaml", "{");

        assertThat(report("d: {tasks: {a: {operator: BashOperator, bash_command: a.sh}}}"))
                .containsExactly("a.sh:1: the file is not UTF-8 text; save it as UTF-8");
    }
}
