package io.idlewind.cli.command;

import picocli.CommandLine.Command;

@Command(
        description = "Let paused DAGs go on. One with catchup runs every slot that it missed.",
        footer = {"%nExample:", "  idlewind unpause etl reports"})
final class UnpauseCommand extends PauseSwitch {
    @Override
    boolean pauses() {
        return false;
    }
}
