package io.idlewind.aws.doctor;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.RunState;
import io.idlewind.engine.Engine;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Time;
import io.idlewind.engine.run.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;

/** Runs a small DAG that needs both functions, both queues, the table and the bucket. */
public record Canary(Engine engine, Duration patience) {
    private static final String DAG_ID = "idlewind_canary";
    private static final Duration POLL = Duration.ofMillis(500);

    /** The retry goes through the coordinator, and the large XCom through S3. */
    private static final String DAG = DAG_ID + """
            :
              description: Run by `idlewind doctor`
              max_active_runs: -1
              dagrun_timeout: 10 minutes
              tasks:
                write:
                  operator: BashOperator
                  bash_command: test {{ ti.try_number }} -gt 1 && printf '%09000d' 7
                  retries: 1
                  retry_delay: 1
                read:
                  operator: BashOperator
                  bash_command: test {{ ti.xcom_pull(task_ids='write') | length }} = 9000
                  dependencies: [write]
            """;

    public Finding fly() {
        Time time = engine.ports().time();
        Instant start = time.now();
        RunKey key = engine.triggers()
                .fire(
                        deploy(start),
                        new Trigger(DAG_ID, null, null, Map.of()),
                        UUID.randomUUID().toString(),
                        null)
                .run();
        Run run = engine.inspector().run(key);
        while (!run.state().isFinal() && time.now().isBefore(start.plus(patience))) {
            time.pause(POLL);
            run = engine.inspector().run(key);
        }
        boolean succeeded = run.state() == RunState.SUCCESS;
        return Finding.of(
                "canary",
                succeeded
                        ? "a DAG ran in " + Durations.inWords(Duration.between(start, time.now()))
                        : engine.why().run(run).sentence(),
                succeeded,
                "read the functions' logs, and `" + engine.ports().host().command("status", DAG_ID, key.runId()) + "`");
    }

    private Graph deploy(Instant now) {
        try {
            Path folder = Files.createTempDirectory("idlewind-canary");
            try {
                Files.writeString(folder.resolve("canary.yaml"), DAG);
                Deployment deployment =
                        new DagLoader(Map.of(), now).load(folder).deployment();
                return requireNonNull(engine.deployer()
                        .deploy(deployment, Deployer.Mode.RUN_ONLY)
                        .get(DAG_ID));
            } finally {
                Bundles.remove(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
