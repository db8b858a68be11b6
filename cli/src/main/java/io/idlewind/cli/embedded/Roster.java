package io.idlewind.cli.embedded;

import static java.util.Objects.requireNonNullElse;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * The processes that run tasks on a home. Each holds a lock on a file of its own, which the system lets go however the
 * process ends. Unlike a process id, that cannot be mistaken for another's, and unlike a lease it outlasts sleep.
 */
final class Roster {
    private static final String SCHEDULER = ".scheduler";

    /** Closing any descriptor of a file drops this process's lock on it, so these files must not be probed. */
    private static final Set<String> IN_THIS_PROCESS = ConcurrentHashMap.newKeySet();

    private final Path folder;

    Roster(Path folder) {
        this.folder = folder;
    }

    /** Lists a process until the result is closed. */
    Closeable join(String id, boolean schedules) throws IOException {
        // It is given its name only once it is locked, so that no one takes it for a dead process's.
        Path unlisted = Files.createFile(Disk.folder(folder).resolve("." + id), Disk.PRIVATE_FILE);
        AsynchronousFileChannel channel = AsynchronousFileChannel.open(unlisted, StandardOpenOption.WRITE);
        channel.tryLock();
        String name = schedules ? id + SCHEDULER : id;
        IN_THIS_PROCESS.add(name);
        Path file = Files.move(unlisted, folder.resolve(name));
        return () -> {
            try (channel) {
                Files.deleteIfExists(file);
                IN_THIS_PROCESS.remove(name);
            }
        };
    }

    boolean isAlive(String id) {
        return isHeld(id) || isHeld(id + SCHEDULER);
    }

    boolean hasScheduler() {
        return members().stream().anyMatch(name -> name.endsWith(SCHEDULER));
    }

    /** Those that are alive. */
    Set<String> members() {
        String[] names = requireNonNullElse(folder.toFile().list(), new String[0]);
        return Arrays.stream(names)
                .filter(name -> !name.startsWith(".") && isHeld(name))
                .collect(Collectors.toSet());
    }

    private boolean isHeld(String name) {
        return IN_THIS_PROCESS.contains(name) || probe(folder.resolve(name));
    }

    /** Whether a file is locked. One that is not is removed. */
    private static synchronized boolean probe(Path file) {
        try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(file)) {
            boolean held = channel.tryLock(0, Long.MAX_VALUE, true) == null;
            if (!held) {
                Files.deleteIfExists(file);
            }
            return held;
        } catch (NoSuchFileException _) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
