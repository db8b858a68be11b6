package io.idlewind.operators.core;

import io.idlewind.api.Connection;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Needs;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

@Doc("Waits for a file, or for a folder that holds a file, on the worker's disk.")
@Needs(Needs.Facility.SHARED_DISK)
public record FileSensor(
        @Doc(
                "A path, which may hold the wildcards `*`, `?` and `[…]`. A relative one starts from the connection's `path`.")
        @Templated
        String filepath,

        @Doc("A connection whose extra `path` is the base folder. Without one, that is the working folder.")
        @Default(FileSensor.DEFAULT_CONNECTION)
        String fsConnId,

        @Doc("Whether `**` matches folders at any depth.") @Default("false")
        boolean recursive)
        implements Sensor<Void> {
    static final String DEFAULT_CONNECTION = "fs_default";

    @Override
    public Outcome<Void> run(TaskContext task) throws IOException {
        if (filepath.isBlank()) {
            return Outcome.failedForGood("filepath is empty; name the file to wait for");
        }
        Optional<Connection> connection = fsConnId.equals(DEFAULT_CONNECTION)
                ? task.findConnection(fsConnId)
                : Optional.of(task.connection(fsConnId));
        Path base = Path.of(connection.flatMap(found -> found.extra("path")).orElse(""))
                .toAbsolutePath();
        Optional<Path> found = new Glob(filepath, recursive).first(base, FileSensor::isOrHoldsFile);
        task.log().info(found.map(path -> "Found " + path).orElse("Nothing yet at " + base.resolve(filepath)));
        return found.isPresent() ? Outcome.done() : Outcome.notYet();
    }

    private static boolean isOrHoldsFile(Path path) {
        return Files.isRegularFile(path)
                || Glob.entries(path).stream()
                        .anyMatch(entry ->
                                Files.isRegularFile(entry) || (!Files.isSymbolicLink(entry) && isOrHoldsFile(entry)));
    }
}
