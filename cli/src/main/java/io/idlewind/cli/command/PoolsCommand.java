package io.idlewind.cli.command;

import io.idlewind.cli.control.Definitions;
import io.idlewind.cli.control.Fields;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.control.Requests;
import io.idlewind.cli.terminal.Columns;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.dag.DagRecord;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.graph.Claim;
import io.idlewind.engine.limit.Limit;
import io.idlewind.engine.limit.Limiter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "List, set and delete pools.",
        subcommands = {PoolsCommand.Listing.class, PoolsCommand.Resize.class, PoolsCommand.Delete.class},
        footer = {"%nExamples:", "  idlewind pools set warehouse 4 'Queries at once'", "  idlewind pools list"})
final class PoolsCommand extends Group {
    private static Fields asJson(String name, Limit pool) {
        return new Fields()
                .with("pool", name)
                .with("slots", pool.capacity())
                .with("used", pool.used())
                .with("description", pool.description());
    }

    @Command(name = "list", description = "List the pools, and how many slots are in use.")
    static final class Listing extends InstallationAction {
        @Override
        protected int run(Terminal terminal, Installation installation) {
            List<Fields> pools = new ArrayList<>();
            Columns table = new Columns("POOL", "SLOTS", "USED", "DESCRIPTION");
            installation.engine().limiter().pools().forEach((name, pool) -> {
                pools.add(asJson(name, pool));
                table.add(name, pool.capacity(), pool.used(), pool.description());
            });
            return list(terminal, pools, table);
        }
    }

    @Command(name = "set", description = "Create a pool or change its size. Lowering it stops nothing that is running.")
    static final class Resize extends InstallationAction {
        @Parameters(index = "0", paramLabel = "NAME", description = "The pool's name.")
        String name;

        @Parameters(
                index = "1",
                paramLabel = "SLOTS",
                description = "Its size; 0 holds its tasks back, and -1 sets no limit.")
        int slots;

        @Parameters(index = "2", arity = "0..1", paramLabel = "DESCRIPTION", description = "What it is for.")
        @Nullable
        String description;

        @Override
        protected int run(Terminal terminal, Installation installation) {
            if (slots < -1) {
                throw new BadInput("a pool has 0 or more slots, or -1 for no limit");
            }
            Limiter limiter = installation.engine().limiter();
            String limit = Claim.POOLS + Requests.name("a pool", name);
            limiter.resize(
                    limit,
                    slots == -1 ? Integer.MAX_VALUE : slots,
                    description != null
                            ? description
                            : limiter.get(limit).map(Limit::description).orElse(null));
            installation.engine().ports().store().sync();
            return answer(
                    terminal,
                    asJson(name, limiter.get(limit).orElseThrow()),
                    "Pool ",
                    name,
                    " has ",
                    slots == -1 ? "no limit" : Words.count(slots, "slot"));
        }
    }

    @Command(name = "delete", description = "Delete a pool that no deployed DAG uses.")
    static final class Delete extends InstallationAction {
        @Parameters(paramLabel = "NAME", description = "The pool's name.")
        String name;

        @Override
        protected int run(Terminal terminal, Installation installation) {
            Engine engine = installation.engine();
            if (!engine.limiter().pools().containsKey(name)) {
                throw new BadInput("there is no pool '" + name + "'; `idlewind pools list` shows them");
            }
            List<String> users = engine.catalog().all().values().stream()
                    .filter(DagRecord::deployed)
                    .map(record -> engine.graphs().get(record.definition()).dag())
                    .filter(dag -> Definitions.poolsOf(dag).anyMatch(name::equals))
                    .map(DagDefinition::id)
                    .toList();
            if (!users.isEmpty()) {
                throw new BadInput("tasks of " + Words.some(users) + " would wait for ever without pool '" + name
                        + "'; deploy them without it first");
            }
            if (!engine.limiter().remove(Claim.POOLS + name)) {
                throw new BadInput("pool '" + name + "' is in use; try again when its tasks have ended");
            }
            engine.ports().store().sync();
            return answer(terminal, new Fields().with("deleted", name), "Deleted pool ", name);
        }
    }
}
