package io.idlewind.testkit;

import io.idlewind.engine.bundle.Bundles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tidies up after testers that nobody closed. */
final class WorkFolders {
    private static final Set<Path> LEFT = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(WorkFolders::removeAll));
    }

    private WorkFolders() {}

    static void removeAtExit(Path folder) {
        LEFT.add(folder);
    }

    private static void removeAll() {
        try {
            for (Path folder : LEFT) {
                Bundles.remove(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
