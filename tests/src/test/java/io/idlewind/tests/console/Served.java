package io.idlewind.tests.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code idlewind serve} or {@code idlewind console} in a process of its own, and the address that it printed. */
final class Served implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("(http://127\\.0\\.0\\.1:\\d+/)#token=\\w{48}");

    private final Process process;
    private final Matcher address;

    /** From the tests' own classes. */
    Served(Path folder, Map<String, String> environment, String... arguments) throws IOException, InterruptedException {
        this(
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        Main.class.getName()),
                folder,
                environment,
                arguments);
    }

    Served(List<String> program, Path folder, Map<String, String> environment, String... arguments)
            throws IOException, InterruptedException {
        Path output = folder.resolve("output.txt");
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(program))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.command().addAll(List.of(arguments));
        builder.command().addAll(List.of("--port", "0"));
        builder.environment().putAll(environment);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("IDLEWIND_HOME", folder.resolve("home").toString());
        process = builder.start();

        address = ADDRESS.matcher("");
        while (!address.reset(Files.readString(output)).find()) {
            assertThat(process.waitFor(Duration.ofMillis(50)))
                    .as("it ended with: %s", Files.readString(output))
                    .isFalse();
        }
    }

    /** As it was printed, with the token. */
    String address() {
        return address.group();
    }

    String page(String query) {
        return address.group(1) + "?" + query;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
