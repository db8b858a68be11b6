package io.idlewind.cli.embedded;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * The file to which SQLite appends its commits. With {@code synchronous = NORMAL} SQLite syncs it only around a
 * checkpoint. Syncing it here after a commit is just what {@code FULL} would add, but leaves the connection free
 * meanwhile. The file lasts as long as any connection to the database does.
 */
final class WriteAheadLog implements Closeable {
    // Unlike a FileChannel, this kind is not closed by an interrupt.
    private final AsynchronousFileChannel channel;

    WriteAheadLog(Path database) throws IOException {
        channel = AsynchronousFileChannel.open(Path.of(database.toRealPath() + "-wal"), StandardOpenOption.WRITE);
    }

    /** Returns once every commit so far, by any process, is on the disk. */
    synchronized void sync() throws IOException {
        try {
            channel.force(false);
        } catch (IOException e) {
            // Linux reports a lost write only once, so a later sync would succeed over the gap.
            channel.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
