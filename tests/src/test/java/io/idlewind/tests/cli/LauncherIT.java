package io.idlewind.tests.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher as the distribution lays it out, in a folder with a space in its name. */
class LauncherIT {
    private static final Path ROOT = Path.of(System.getProperty("idlewind.root"));

    private Path folder;

    private record Ended(int status, String output) {}

    @BeforeEach
    void unpack(@TempDir Path parent) throws IOException {
        folder = Files.createDirectory(parent.resolve("my tools"));
        Files.copy(ROOT.resolve("idlewind"), folder.resolve("idlewind"), COPY_ATTRIBUTES);
        Files.createSymbolicLink(folder.resolve("lib"), ROOT.resolve("cli/target/lib"));
    }

    @Test
    void makesACacheThatTheJvmAcceptsAndQuietlyDoesWithoutOneThatItRefuses() throws Exception {
        // In this mode the JVM will not start without its cache.
        Ended cached = version(Map.of("JAVA_OPTS", "-XX:AOTMode=on"));
        assertThat(cached.output()).matches("idlewind \\S+\n");
        assertThat(cached.status()).isZero();

        assertThat(version(Map.of("JAVA_OPTS", "-XX:-UseCompressedOops"))).isEqualTo(cached);
    }

    @Test
    void namesAJavaThatIsTooOld() throws Exception {
        Path java = Files.createDirectories(folder.resolve("jdk/bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"21.0.7\" 2025-04-15 LTS' >&2\n");
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));

        assertThat(version(Map.of("JAVA_HOME", folder.resolve("jdk").toString())))
                .isEqualTo(new Ended(
                        2,
                        "idlewind: " + java
                                + " is version 21.0.7; install a JDK, 25 or later, or set JAVA_HOME to one\n"));
    }

    private Ended version(Map<String, String> environment) throws IOException, InterruptedException {
        Path output = folder.resolve("output");
        ProcessBuilder launcher = new ProcessBuilder(folder.resolve("idlewind").toString(), "--version")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        launcher.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        launcher.environment().putAll(environment);
        return new Ended(launcher.start().waitFor(), Files.readString(output));
    }
}
