package io.idlewind.aws.lambda;

import io.idlewind.engine.bundle.Bundles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The disk that outlasts an invocation. What tasks leave there would fill it, and would seem to be shared. */
final class Scratch {
    /** How the folders of bundles and of the Python runtime begin. They are caches, and tidy themselves. */
    static final String OURS = "idlewind";

    private final Path folder;
    private final Set<Path> foundThere;

    Scratch(Path folder) throws IOException {
        this.folder = folder;
        foundThere = entries();
    }

    void wipe() throws IOException {
        for (Path entry : entries()) {
            if (!foundThere.contains(entry) && !entry.getFileName().toString().startsWith(OURS)) {
                Bundles.remove(entry);
            }
        }
    }

    private Set<Path> entries() throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.collect(Collectors.toSet());
        }
    }
}
