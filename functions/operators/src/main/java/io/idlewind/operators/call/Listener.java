package io.idlewind.operators.call;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** A Unix socket for Python to connect to. Closing it wakes a thread that waits on it. */
final class Listener implements AutoCloseable {
    private static final AtomicLong MADE = new AtomicLong();

    private final Path path;
    private final ServerSocketChannel server;

    private Listener(Path path) throws IOException {
        this.path = path;
        server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(path));
    }

    /** A socket's path is limited to about 100 bytes, which a task's scratch folder may exceed. */
    static Listener in(Path shortFolder) throws IOException {
        return new Listener(shortFolder.resolve(MADE.incrementAndGet() + ".sock"));
    }

    String address() {
        return path.toString();
    }

    SocketChannel accept() throws IOException {
        return server.accept();
    }

    @Override
    public void close() {
        try (server) {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
