package io.idlewind.cli.embedded;

import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteSource;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Makes files and folders that only their owner can read, and that survive a power cut. An interrupt, which a task may
 * be sent at any time, cuts none of this short.
 */
final class Disk {
    static final FileAttribute<?> PRIVATE_FILE = permissions("rw-------");
    private static final FileAttribute<?> PRIVATE_FOLDER = permissions("rwx------");

    private Disk() {}

    /** Replaces a file whole, or not at all. */
    static void write(Path file, ByteSource content) throws IOException {
        Path folder = folder(parentOf(file));
        Path partial = Files.createFile(
                folder.resolve(
                        "." + Long.toHexString(ThreadLocalRandom.current().nextLong())),
                PRIVATE_FILE);
        try {
            try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
                content.copyTo(out);
                out.getFD().sync();
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
        sync(folder);
    }

    /** Returns whether there was such a file. */
    static boolean delete(Path file) throws IOException {
        boolean existed = Files.deleteIfExists(file);
        if (existed) {
            sync(parentOf(file));
        }
        return existed;
    }

    /** Makes a folder and those above it, where they are missing. */
    static Path folder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Path parent = folder(parentOf(folder));
            try {
                Files.createDirectory(folder, PRIVATE_FOLDER);
            } catch (FileAlreadyExistsException e) {
                if (!Files.isDirectory(folder)) {
                    throw new IOException(folder + " is not a folder", e);
                }
            }
            sync(parent);
        }
        return folder;
    }

    private static void sync(Path folder) throws IOException {
        // Unlike a FileChannel, this kind is not closed by an interrupt.
        try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(folder)) {
            channel.force(true);
        }
    }

    private static Path parentOf(Path path) {
        return requireNonNull(path.toAbsolutePath().getParent());
    }

    private static FileAttribute<?> permissions(String mode) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode));
    }
}
