package io.idlewind.cli.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteSource;
import io.idlewind.engine.common.Digest;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.port.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Variables and connections, a file each, apart from the store and readable only by their owner. */
public final class FileSecrets implements Secrets {
    private static final String SUFFIX = ".json";

    private record Entry(String name, String value) {}

    private final Path folder;

    public FileSecrets(Path folder) {
        this.folder = folder;
    }

    @Override
    public Optional<String> get(Kind kind, String name) {
        return read(fileOf(kind, name)).map(Entry::value);
    }

    @Override
    public List<String> names(Kind kind) {
        if (!Files.isDirectory(folderOf(kind))) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folderOf(kind))) {
            return files.filter(file -> file.toString().endsWith(SUFFIX))
                    .flatMap(file -> read(file).stream())
                    .map(Entry::name)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void put(Kind kind, String name, String value) {
        try {
            Disk.write(
                    fileOf(kind, name),
                    ByteSource.wrap(Json.write(new Entry(name, value)).getBytes(UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean delete(Kind kind, String name) {
        try {
            return Disk.delete(fileOf(kind, name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<Entry> read(Path file) {
        try {
            return Optional.of(Json.read(Files.readString(file), Entry.class));
        } catch (NoSuchFileException _) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A name may hold anything, and two may differ only in case, so it cannot name the file. */
    private Path fileOf(Kind kind, String name) {
        return folderOf(kind).resolve(Digest.of(name) + SUFFIX);
    }

    private Path folderOf(Kind kind) {
        return folder.resolve(kind == Kind.VARIABLE ? "variables" : "connections");
    }
}
