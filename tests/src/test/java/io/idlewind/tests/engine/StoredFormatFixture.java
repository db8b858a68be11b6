package io.idlewind.tests.engine;

import com.google.common.io.ByteSource;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskState;
import io.idlewind.cli.embedded.FileBlobs;
import io.idlewind.cli.embedded.SqliteStore;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.graph.Claim;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.message.TryStatus;
import io.idlewind.engine.port.Blobs;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.run.Edit;
import io.idlewind.engine.run.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a store with every kind of record, caught in mid-run, into the folder that it is given. Run it once for each
 * new format. A fixture that a release has written is never written again.
 */
public final class StoredFormatFixture {
    static final String START = "2026-06-10T00:00:00Z";
    static final String LARGE = "x".repeat(5000);

    private static final String DAGS = """
            etl:
              schedule: '@daily'
              start_date: 2026-06-10
              max_active_runs: 2
              deadline: 30 days
              params: {region: {__type__: airflow.sdk.Param, default: eu, type: string}}
              task_groups: {stage: {tooltip: a group}}
              tasks:
                extract: {operator: EmptyOperator, outlets: ['s3://shop/a'], on_success_callback: code.run}
                pick: {operator: BranchOperator, follow: [stage, flaky], dependencies: [extract]}
                unchosen: {operator: EmptyOperator, dependencies: [pick]}
                flaky: {operator: EmptyOperator, retries: 1, retry_delay: 60, dependencies: [pick]}
                wait: {operator: FileSensor, filepath: x, task_group_name: stage, dependencies: [pick]}
                job: {operator: TriggerDagRunOperator, trigger_dag_id: child, wait_for_completion: true, task_group_name: stage, dependencies: [pick]}
            child:
              tasks: {pooled: {operator: BashOperator, bash_command: 'echo {{ ds }}', pool: db}}
            report:
              schedule: ['s3://shop/a', 's3://shop/b']
              tasks: {build: {operator: EmptyOperator}}
            other:
              tasks:
                list: {operator: EmptyOperator}
                each: {operator: FileSensor, pool: db, expand: {filepath: list.output}, dependencies: [list], outlets: ['s3://shop/b']}
            """;

    private StoredFormatFixture() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        Scene scene = play();
        Path database = Files.createTempDirectory("fixture").resolve("store.db");
        try (SqliteStore store = new SqliteStore(database)) {
            scene.runtime.store().items().forEach(item -> store.put(item, Store.ABSENT));
        }
        Files.write(folder.resolve("store.sql"), dump(database));
        Blobs blobs = new FileBlobs(folder.resolve("blobs"));
        scene.runtime
                .blobs()
                .keys()
                .forEach(key ->
                        blobs.put(key, ByteSource.wrap(scene.runtime.blobs().read(key))));
        Files.write(
                folder.resolve("messages.jsonl"),
                messages().stream().map(Envelope::body).toList());
    }

    static List<Envelope> messages() {
        Instant time = Instant.parse(START);
        TryKey key = new TryKey(new RunKey("etl", time, "run"), new TaskRef("each", 3), 2);
        Message.Report report =
                new Message.Report(key, TryStatus.SUCCESS, 1, time, List.of("a"), Map.of("return_value", 4));
        return Stream.of(
                        new Message.Execute(key, 1),
                        report,
                        new Message.Wake(key, 1),
                        new Message.Advance(key.run(), "pool/db"),
                        new Message.Batch(key.run(), List.of(report)),
                        new Message.Check(key.run().address(), true))
                .map(message -> Envelope.at(time, message))
                .toList();
    }

    private static Scene play() {
        Scene scene = new Scene(START);
        scene.callback = _ -> Outcome.failed("the pager is down");
        scene.fails("flaky");
        scene.body("list", _ -> Outcome.success(Collections.nCopies(1200, "x")));
        scene.body("extract", task -> {
            task.log().info(LARGE);
            task.xcom().push("rows", List.of(LARGE));
            task.xcom().push("region", task.params().get("region"));
            return Outcome.success(LARGE);
        });
        scene.engine.limiter().resize(Claim.POOLS + "db", 0, "A pool");
        scene.engine.retention().set(Duration.ofDays(400));
        scene.deploy(DAGS);
        Instant from = Instant.parse("2026-06-01T00:00:00Z");
        scene.engine
                .backfills()
                .start(new Backfill.Order(
                        "etl", from, from.plus(Duration.ofDays(2)), 1, Backfill.Rerun.NONE, Map.of("region", "us")));
        List<String> everyOther =
                IntStream.range(0, 600).mapToObj(i -> "each[" + 2 * i + "]").toList();
        scene.engine
                .supervisor()
                .edit(
                        scene.trigger("other", 1),
                        new Edit.Mark(new Selection(everyOther, false, false, false), TaskState.SKIPPED));
        scene.settle();
        return scene;
    }

    private static List<String> dump(Path database) throws SQLException {
        String statements = """
                SELECT 'PRAGMA journal_mode = WAL;'
                UNION ALL SELECT 'PRAGMA user_version = ' || user_version || ';' FROM pragma_user_version
                UNION ALL SELECT sql || ';' FROM sqlite_master WHERE name NOT LIKE 'sqlite%'
                UNION ALL SELECT printf('INSERT INTO items VALUES (%Q, %Q, %d, %d, %s, %Q);', part, sort, version, format, quote(check_at), body) FROM items""";
        try (java.sql.Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(statements)) {
            List<String> lines = new ArrayList<>();
            while (rows.next()) {
                lines.add(rows.getString(1));
            }
            return lines;
        }
    }
}
