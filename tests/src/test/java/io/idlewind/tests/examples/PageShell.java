package io.idlewind.tests.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.util.concurrent.MoreExecutors;
import io.idlewind.engine.secret.Connections;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs a page's commands in this process, as if they were typed in the folder of its examples. */
final class PageShell implements AutoCloseable {
    private final Path project;
    private final Cli cli;
    private final ExecutorService otherTerminal = Executors.newSingleThreadExecutor();

    PageShell(Path project) {
        this.project = project;
        cli = new Cli(project);
    }

    void run(Page.Block script) throws IOException, InterruptedException {
        assertThat(script.skips()).allSatisfy(skip -> assertThat(script.text()).contains(skip));
        for (String line : script.text().replace("\\\n", "").lines().toList()) {
            if (!line.isBlank() && script.skips().stream().noneMatch(line::contains)) {
                assertThat(line)
                        .as("a line that is not marked with skip=")
                        .matches("((\\./)?idlewind|export AIRFLOW_CONN_\\w+=).*");
                run(line, wordsOf(line));
            }
        }
    }

    @Override
    public void close() {
        otherTerminal.shutdownNow();
        assertThat(MoreExecutors.shutdownAndAwaitTermination(otherTerminal, Duration.ofMinutes(1)))
                .isTrue();
    }

    private void run(String line, List<String> words) throws InterruptedException {
        if (words.get(0).equals("export")) {
            List<String> setting = Splitter.on('=').limit(2).splitToList(words.get(1));
            assertThat(Connections.parse(setting.get(0), setting.get(1)).host()).isNotBlank();
        } else if (words.get(1).equals("serve")) {
            ByteArrayOutputStream notes = new ByteArrayOutputStream();
            Future<Cli.Result> serving = otherTerminal.submit(() -> cli.callWatched(notes, argumentsOf(words)));
            while (!notes.toString(UTF_8).contains("Ctrl-C stops it")) {
                assertThat(serving.isDone()).as("%s%n%s", line, notes).isFalse();
                Thread.sleep(20);
            }
        } else {
            Cli.Result result = cli.call(argumentsOf(words));
            assertThat(result.status()).as("%s%n%s", line, result).isZero();
        }
    }

    /** A JVM cannot change its folder, so paths are made absolute. */
    private Object[] argumentsOf(List<String> words) {
        List<Object> arguments = new ArrayList<>(List.of(words.get(1)));
        for (String word : words.subList(2, words.size())) {
            Path path = (word.startsWith("examples/") ? Page.ROOT : project).resolve(word);
            boolean toBeMade = arguments.equals(List.of("init")) && !word.startsWith("-");
            arguments.add(toBeMade || Files.exists(path) ? path : word);
        }
        return arguments.toArray();
    }

    /** Bash itself reads the quotes and comments. */
    private static List<String> wordsOf(String line) throws IOException, InterruptedException {
        Process bash = new ProcessBuilder("bash", "-c", "printf '%s\\0' " + line).start();
        String words = new String(bash.getInputStream().readAllBytes(), UTF_8);
        assertThat(bash.waitFor()).as(line).isZero();
        return Splitter.on('\0').omitEmptyStrings().splitToList(words);
    }
}
