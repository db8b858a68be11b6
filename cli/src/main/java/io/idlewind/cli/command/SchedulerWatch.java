package io.idlewind.cli.command;

import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;

/** Tells someone who is waiting that the scheduler which was doing the work has stopped. */
final class SchedulerWatch {
    private final Installation installation;
    private final Terminal terminal;
    private final boolean relied;
    private boolean served;

    SchedulerWatch(Installation installation, Terminal terminal) {
        this.installation = installation;
        this.terminal = terminal;
        relied = installation.isServed();
        served = relied;
    }

    void look() {
        boolean wasServed = served;
        served = relied && installation.isServed();
        if (wasServed && !served) {
            Hints.warnIfUnserved(installation, terminal);
        }
    }
}
