package io.idlewind.cli.embedded;

/** Starts threads that never keep the process alive. */
final class Daemons {
    private Daemons() {}

    static Thread start(String name, Runnable work) {
        return Thread.ofPlatform().daemon().name("idlewind-" + name).start(work);
    }
}
