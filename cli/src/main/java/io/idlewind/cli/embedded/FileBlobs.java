package io.idlewind.cli.embedded;

import com.google.common.io.ByteSource;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.port.Blobs;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Blobs as files. */
public final class FileBlobs implements Blobs {
    private static final Pattern KEY = Pattern.compile("[\\w-]+(/[\\w-]+)*");

    private final Path folder;

    public FileBlobs(Path folder) {
        this.folder = folder;
    }

    @Override
    public void put(String key, ByteSource content) {
        try {
            Disk.write(fileOf(key), content);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write to " + folder + ": " + e.getMessage(), e);
        }
    }

    @Override
    public Optional<InputStream> open(String key) {
        try {
            return Optional.of(Files.newInputStream(fileOf(key)));
        } catch (NoSuchFileException _) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean exists(String key) {
        return Files.exists(fileOf(key));
    }

    @Override
    public void deleteFolder(String name) {
        try {
            Bundles.remove(folder.resolve(checked(name.substring(0, name.length() - 1))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The suffix lets one key be the start of another, as it may be in S3. */
    private Path fileOf(String key) {
        return folder.resolve(checked(key) + ".blob");
    }

    private static String checked(String key) {
        if (!KEY.matcher(key).matches()) {
            throw new IllegalArgumentException("'" + key + "' is not the key of a blob");
        }
        return key;
    }
}
