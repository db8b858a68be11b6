package io.idlewind.engine.dag;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.RunType;
import io.idlewind.api.Slot;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Digest;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Limits;
import io.idlewind.engine.definition.Params;
import io.idlewind.engine.flow.Requester;
import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Ports;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks triggers, and starts their runs. */
public final class Triggers {
    private static final Pattern RUN_ID = Pattern.compile("[A-Za-z0-9_.~:+-]{1," + Limits.ID_CHARS + "}");
    private static final Instant YEAR_1 = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant YEAR_9999 = Instant.parse("9999-01-01T00:00:00Z");

    private final Ports ports;
    private final Catalog catalog;
    private final Starter starter;

    public Triggers(Ports ports, Catalog catalog, Starter starter) {
        this.ports = ports;
        this.catalog = catalog;
        this.starter = starter;
    }

    /**
     * Starts a run of the DAG's current definition, durably, or throws {@link BadInput} and starts nothing.
     *
     * @param requestId the same for every delivery of one request, and for no other
     */
    public Starter.Started fire(Trigger trigger, String requestId) {
        DagRecord dag = catalog.get(trigger.dagId());
        return start(catalog.graph(dag), trigger, new Requester(requestId, false, null, null), _ -> dag.holdsRuns());
    }

    /** The same for a given definition. Unless another run's task is the cause, a pause does not hold the run back. */
    public Starter.Started fire(Graph graph, Trigger trigger, String requestId, @Nullable RunKey cause) {
        return start(graph, trigger, new Requester(requestId, cause == null, null, cause), catalog::isPaused);
    }

    /** The dates that a triggered run would have. Throws {@link BadInput} if it would be refused. */
    public static Slot check(Graph graph, String runId, Instant logicalDate, Map<String, Object> conf) {
        checkRunId(runId);
        checkConf(graph, conf);
        return graph.timetable().manual(checkDate(logicalDate));
    }

    private Starter.Started start(Graph graph, Trigger trigger, Requester by, Predicate<String> isPaused) {
        Instant now = ports.time().now();
        String runId = trigger.runId() != null
                ? trigger.runId()
                : RunType.MANUAL + "__" + Digest.of(by.name()).substring(0, 20);
        Slot slot = check(graph, runId, requireNonNullElse(trigger.logicalDate(), now), trigger.conf());
        Starter.Started started = starter.start(
                new Starter.Request(graph, runId, RunType.MANUAL, slot, now, trigger.conf(), by), isPaused);
        ports.store().sync();
        return started;
    }

    static void checkConf(Graph graph, Map<String, Object> conf) {
        if (!conf.isEmpty() && Json.write(conf).getBytes(UTF_8).length > Limits.CONF_BYTES) {
            throw new BadInput("the conf is past the limit of " + (Limits.CONF_BYTES >> 10)
                    + " KB; put the data in S3 and pass its path");
        }
        List<String> problems = Params.check(graph.dag().params(), conf);
        if (!problems.isEmpty()) {
            throw new BadInput(String.join("\n", problems));
        }
    }

    static Instant checkDate(Instant date) {
        if (date.isBefore(YEAR_1) || !date.isBefore(YEAR_9999)) {
            throw new BadInput("a logical date must lie in the years 1 to 9998");
        }
        return date.truncatedTo(ChronoUnit.MICROS);
    }

    private static void checkRunId(String runId) {
        if (!RUN_ID.matcher(runId).matches()) {
            throw new BadInput(
                    "a run id is 1 to " + Limits.ID_CHARS + " letters, digits and _ . ~ : + -; choose another");
        }
        for (RunType type : RunType.values()) {
            if (type != RunType.MANUAL && runId.startsWith(type + "__")) {
                throw new BadInput(
                        "run ids that start with '" + type + "__' are kept for " + type + " runs; choose another");
            }
        }
    }
}
