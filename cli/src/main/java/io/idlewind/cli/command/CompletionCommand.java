package io.idlewind.cli.command;

import io.idlewind.cli.control.Fields;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        description = "Print the completion script for bash and zsh.",
        footer = {"%nExample:", "  eval \"$(idlewind completion)\""})
final class CompletionCommand extends Action {
    @Override
    protected int run(Session session) {
        String script = AutoComplete.bash("idlewind", Commands.parser());
        return answer(session.terminal(), new Fields().with("script", script), script);
    }
}
