package io.idlewind.cli.command;

import picocli.CommandLine.Command;

@Command(
        description = "Have DAGs start no more runs or tasks. Tasks that are running go on.",
        footer = {"%nExample:", "  idlewind pause etl reports"})
final class PauseCommand extends PauseSwitch {
    @Override
    boolean pauses() {
        return true;
    }
}
