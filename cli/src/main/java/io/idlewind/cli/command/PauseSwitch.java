package io.idlewind.cli.command;

import io.idlewind.cli.control.Deployments;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.dag.Catalog;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Parameters;

/** What {@code pause} and {@code unpause} share. */
abstract class PauseSwitch extends InstallationAction {
    @Parameters(arity = "1..*", paramLabel = "DAG", description = "The DAGs' ids.")
    List<String> dagIds;

    abstract boolean pauses();

    @Override
    protected int run(Terminal terminal, Installation installation) {
        Catalog catalog = installation.engine().catalog();
        dagIds.forEach(new Deployments(installation)::requireDeployed);
        catalog.setPaused(Set.copyOf(dagIds), pauses());
        return answer(
                terminal,
                dagIds.stream()
                        .map(id -> new Fields().with("dag_id", id).with("paused", pauses()))
                        .toList(),
                pauses() ? "Paused " : "Unpaused ",
                String.join(", ", dagIds));
    }
}
