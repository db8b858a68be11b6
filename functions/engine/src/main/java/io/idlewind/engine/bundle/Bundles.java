package io.idlewind.engine.bundle;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.dag.Dag;
import io.idlewind.engine.definition.Bundle;
import io.idlewind.engine.port.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Unpacks bundles on this worker's disk, once each. A bundle never changes, so a copy is good for ever. */
public final class Bundles {
    /** Lambda's disk has 512 MB, and tasks need their share. */
    private static final long SPARE_BYTES = 300L << 20;

    private final Ports ports;
    private final Map<String, Copy> copies = new HashMap<>();
    private final Map<String, Dag> lent = new ConcurrentHashMap<>();

    public Bundles(Ports ports) {
        this.ports = ports;
    }

    /** An unpacked bundle, which stays on disk at least until it is closed. */
    public final class Copy implements AutoCloseable {
        private final Path root;
        private @Nullable URLClassLoader classes;
        private final Map<String, Dag> dags = new HashMap<>();
        private int users;

        private Copy(Path root) {
            this.root = root;
        }

        public Path root() {
            return root;
        }

        public synchronized ClassLoader classLoader() {
            if (classes == null) {
                try {
                    classes = new BundleLoader(Stream.concat(
                                    JavaIndex.in(root).classPath().stream().map(root::resolve), Stream.of(root))
                            .toList());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return classes;
        }

        /** A Java DAG, which its method builds the first time that it is asked for. */
        public synchronized Dag dag(String id) {
            if (!lent.containsKey(id) && !dags.containsKey(id)) {
                try {
                    String method = JavaIndex.in(root).dags().get(id);
                    if (method != null) {
                        DagMethod.named(method, classLoader()).build().forEach(dag -> dags.put(dag.id(), dag));
                    }
                } catch (IOException | ReflectiveOperationException e) {
                    throw new IllegalStateException("cannot find the code of the DAG " + id, e);
                }
            }
            return Optional.ofNullable(lent.getOrDefault(id, dags.get(id)))
                    .orElseThrow(() -> new TaskFailure("on this worker the code builds no DAG '" + id
                            + "'; its method must build the same DAGs wherever and whenever it is called"));
        }

        /** The text of a file; empty if there is none, or if the name leads out of the bundle. */
        public Optional<String> text(Path folder, String name) {
            try {
                Path file = folder.resolve(name).normalize();
                return file.startsWith(root) && Files.isRegularFile(file)
                        ? Optional.of(Files.readString(file))
                        : Optional.empty();
            } catch (InvalidPathException _) {
                return Optional.empty();
            } catch (CharacterCodingException e) {
                throw new TaskFailure(name + " is not UTF-8 text; save it as UTF-8", e);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void close() {
            synchronized (Bundles.this) {
                users--;
            }
        }
    }

    /** Runs this very object's lambdas for the DAG of its id, so that they can close over a test's fakes. */
    public void lend(Dag dag) {
        lent.put(dag.id(), dag);
    }

    public synchronized Copy open(String hash) {
        Copy copy = copies.get(hash);
        if (copy == null || !Files.isDirectory(copy.root)) {
            try {
                copy = new Copy(unpack(hash));
            } catch (IOException e) {
                throw new UncheckedIOException("cannot unpack bundle " + hash, e);
            }
            copies.put(hash, copy);
        }
        copy.users++;
        return copy;
    }

    private Path unpack(String hash) throws IOException {
        Path folder = Files.createDirectories(ports.host().workFolder().resolve("bundles"))
                .toAbsolutePath()
                .normalize();
        Path root = folder.resolve(hash);
        if (Files.isDirectory(root)) {
            return root;
        }
        if (Files.getFileStore(folder).getUsableSpace() < SPARE_BYTES) {
            removeIdleCopies();
        }
        Path partial = Files.createTempDirectory(folder, "partial-");
        try (ZipInputStream zip = new ZipInputStream(ports.blobs()
                .open(Bundle.blobKey(hash))
                .orElseThrow(() -> new IOException("it is missing from the store")))) {
            extract(zip, partial);
            Files.move(partial, root, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            // Another process may have finished first.
            if (!Files.isDirectory(root)) {
                throw e;
            }
        } finally {
            remove(partial);
        }
        return root;
    }

    private static void extract(ZipInputStream zip, Path root) throws IOException {
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            Path file = root.resolve(entry.getName()).normalize();
            if (!file.startsWith(root)) {
                throw new IOException("its entry " + entry.getName() + " lies outside it");
            }
            if (!entry.isDirectory()) {
                Files.createDirectories(file.getParent());
                Files.copy(zip, file);
                // A zip keeps no permissions, and commands run scripts by their paths.
                file.toFile().setExecutable(true);
            }
        }
    }

    private void removeIdleCopies() throws IOException {
        for (Iterator<Copy> all = copies.values().iterator(); all.hasNext(); ) {
            Copy copy = all.next();
            if (copy.users == 0) {
                all.remove();
                if (copy.classes != null) {
                    copy.classes.close();
                }
                remove(copy.root);
            }
        }
    }

    /** Removes a folder with all that it holds, if it is there. */
    public static void remove(Path folder) throws IOException {
        if (Files.exists(folder)) {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
