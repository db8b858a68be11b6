package io.idlewind.api;

import java.io.OutputStream;

/** The log of a try. Secrets are masked before anything is stored. It is safe to use from several threads. */
public interface TaskLog {
    void info(String line);

    /** For a child process's output, as UTF-8. Closing it does nothing. */
    OutputStream stream();

    /** Masks a secret that the task obtained by itself, here and in error messages. */
    void mask(String secret);
}
