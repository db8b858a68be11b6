package io.idlewind.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import io.idlewind.cli.command.Commands;
import io.idlewind.cli.command.Session;
import io.idlewind.cli.embedded.WarmUp;
import io.idlewind.cli.terminal.Terminal;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** The {@code idlewind} process. */
public final class Main {
    private static final Duration WINDING_UP = Duration.ofSeconds(30);

    private Main() {}

    public static void main(String[] arguments) {
        if (arguments.length > 0 && arguments[0].equals("run")) {
            WarmUp.start();
        }
        // Ctrl-C and SIGTERM interrupt the command, and the process lasts until it has stopped its tasks.
        Thread command = Thread.currentThread();
        CountDownLatch done = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            command.interrupt();
            var _ = Uninterruptibles.awaitUninterruptibly(done, WINDING_UP);
        }));
        Terminal terminal = new Terminal(
                System.in,
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)),
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)),
                System.getProperty("idlewind.terminals", ""),
                System.getenv());
        // Java tasks run in this process, and what they print must not end up in a command's JSON.
        System.setOut(System.err);
        int status;
        try {
            status = Commands.execute(new Session(terminal, System.getenv()), arguments);
        } finally {
            done.countDown();
        }
        System.exit(status);
    }
}
