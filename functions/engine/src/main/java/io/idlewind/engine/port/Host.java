package io.idlewind.engine.port;

import io.idlewind.api.RunState;
import io.idlewind.engine.message.RunKey;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The process that the engine runs in: a Lambda environment, the command line, a test. */
public interface Host {
    /** Names this process, or the calling thread within it, in the tries that it claims. */
    String workerId();

    /** How often a running step renews its lease, stores its log so far and learns that it was cancelled. */
    default Duration heartbeat() {
        return Duration.ofSeconds(30);
    }

    /** How long a claim lasts with no heartbeat. */
    default Duration lease() {
        return heartbeat().multipliedBy(3);
    }

    /** Whether the named worker is known to have ended, so that its leases need not be waited out. */
    default boolean hasEnded(String workerId) {
        return false;
    }

    /** Whether the process is shutting down, so that a worker should take on no further task. */
    default boolean isStopping() {
        return false;
    }

    /** Unpredictable, and different in every copy of a snapshot of this process. */
    long random();

    Map<String, String> environment();

    /** A private folder for unpacked bundles and scratch files, which may be emptied between processes. */
    Path workFolder();

    /** The options that lead the command line to this installation, each after a space. */
    default String commandOptions() {
        return "";
    }

    /** A command that acts on this installation, ready to paste into a shell. */
    default String command(String... words) {
        return Arrays.stream(words)
                .map(word -> word.matches("[\\w.:+=@/-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" ", "idlewind ", commandOptions()));
    }

    /** Tells the operator of a fault that no caller will see. It holds no secrets. */
    void warn(String message, @Nullable Throwable cause);

    /** Called after this process has stored a change to a run. It must be quick. */
    default void runChanged(String dagId, String runId, RunState state) {}

    /** Called before this process creates, or comes upon, a run that another run has asked for. It must be quick. */
    default void runCaused(RunKey cause, RunKey run) {}
}
