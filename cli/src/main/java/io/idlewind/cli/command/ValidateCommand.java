package io.idlewind.cli.command;

import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.load.Loaded;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Check DAG files offline, and report every fault with its file and line.",
        footer = {"%nExamples:", "  idlewind validate dags/", "  idlewind validate dags/etl.yaml --json"})
final class ValidateCommand extends Action {
    @Parameters(paramLabel = "PATH", description = DagFileArguments.PATH)
    Path path;

    @Override
    protected int run(Session session) {
        Terminal terminal = session.terminal();
        Loaded loaded = Definitions.load(path, session.environment(), session.now());
        Set<String> pools = loaded.deployment().dags().stream()
                .flatMap(Definitions::poolsOf)
                .collect(Collectors.toCollection(TreeSet::new));
        if (json) {
            terminal.json(new Fields()
                    .with("valid", !loaded.hasErrors())
                    .with("dags", loaded.readiness().ready())
                    .with(
                            "problems",
                            loaded.problems().stream().map(Definitions::problem).toList())
                    .with("needs", loaded.readiness().needs())
                    .with("pools", pools));
        } else {
            loaded.report().forEach(terminal::note);
            if (Files.isDirectory(path) || !loaded.hasErrors()) {
                terminal.print(loaded.readiness());
            }
            if (!pools.isEmpty()) {
                // Only the store or stack that they are deployed to knows whether these exist.
                terminal.print(
                        "Pools that must exist first, from `idlewind pools set NAME SLOTS`: ", Words.some(pools));
            }
        }
        return loaded.hasErrors() ? BAD_INPUT : OK;
    }
}
