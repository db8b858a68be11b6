package io.idlewind.cli.embedded;

/** Starts threads that never keep the process alive. */
final class Daemons {
    private Daemons() {}

    static Thread start(String name, Runnable work) {
        Thread thread = new Thread(work, "idlewind-" + name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
