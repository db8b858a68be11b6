package io.idlewind.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.ByteSource;
import io.idlewind.api.Outcome;
import io.idlewind.cli.embedded.FileBlobs;
import io.idlewind.cli.embedded.SqliteStore;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.dag.DagRecord;
import io.idlewind.engine.graph.Claim;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.Tally;
import io.idlewind.engine.tries.Try;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What format 1 stored must open, whole, in every release. */
class StoredFormatTest {
    private static final Path FORMAT_1 =
            Path.of(System.getProperty("idlewind.root"), "tests/src/test/resources/formats/1");

    @RegisterExtension
    final Scene scene = new Scene(StoredFormatFixture.START);

    @Test
    void runsThatWereUnderWayAreFinished(@TempDir Path scratch) throws IOException, SQLException {
        restore(scratch.resolve("store.db"));
        assertThat(scene.runtime.store().items().stream()
                        .map(item -> item.key().partition().replaceFirst("/.*", "")))
                .containsOnly(
                        "dag",
                        "origin",
                        "run",
                        "try",
                        "limit",
                        "waiter",
                        "notice",
                        "backfill",
                        "asset",
                        "assets",
                        "asset-update",
                        "caused",
                        "retention");
        Stream.of("stage.wait", "each").forEach(scene::succeeds);
        scene.body("extract", task -> Outcome.success(task.params().get("region")));

        scene.engine.limiter().resize(Claim.POOLS + "db", 50, null);
        scene.pass("PT2H");

        RunKey scheduled = scene.engine
                .inspector()
                .run("etl", "scheduled__2026-06-10T00:00:00+00:00")
                .key();
        assertThat(scene.states(scheduled))
                .isEqualTo(
                        "extract=success/1 flaky=success/2 pick=success/1 stage.job=success/1 stage.wait=success/1 unchosen=skipped/0");
        Try extract = scene.task(scheduled, "extract").attempt();
        String large = StoredFormatFixture.LARGE;
        assertThat(scene.engine.inspector().xcom(extract))
                .isEqualTo(Map.of("rows", List.of(large), "region", "eu", "return_value", large));
        assertThat(scene.engine.inspector().log(extract, 0)).isEqualTo(large + "\n");
        assertThat(scene.engine.inspector().notices(scheduled))
                .extracting(notice -> notice.delivery().error())
                .containsOnlyNulls();
        assertThat(scene.engine.backfills().of("etl").values())
                .extracting(Backfill::progress)
                .containsExactly(new Backfill.Progress(3, 3, 0, 0));
        assertThat(scene.result(scene.runs("etl").get(2).key(), "extract")).isEqualTo("us");
        assertThat(scene.runs("child"))
                .hasSize(4)
                .allSatisfy(run -> assertThat(scene.result(run.key(), "pooled")).isEqualTo("2026-06-10"));
        Run ragged = scene.runs("other").getFirst();
        assertThat(ragged.board().tally(ragged.graph().node("each"))).isEqualTo(new Tally(600, 0, 0, 600, 0));
        assertThat(scene.runs("report")).isNotEmpty();
        assertThat(scene.engine.retention().get()).contains(Duration.ofDays(400));
    }

    @Test
    void messagesThatWereOnTheirWayAreUnderstood() throws IOException {
        assertThat(Files.readAllLines(FORMAT_1.resolve("messages.jsonl")))
                .map(Envelope::parse)
                .isEqualTo(StoredFormatFixture.messages());
    }

    @Test
    void whatANewerReleaseWroteIsRefused() {
        scene.runtime
                .store()
                .put(new Item(DagRecord.address("etl"), 1, Json.FORMAT + 1, "{\"new\": 1}", null), Store.ABSENT);
        assertThatThrownBy(() -> scene.engine.catalog().get("etl"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("upgrade Idlewind");
        assertThatThrownBy(() -> Envelope.parse("{\"format\": 99, \"news\": 1}"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("upgrade Idlewind");
    }

    /** Reads the fixture through the embedded adapters into the scene, whose clock stands where the fixture's did. */
    private void restore(Path database) throws IOException, SQLException {
        List<String> partitions = new ArrayList<>();
        try (java.sql.Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(Files.readString(FORMAT_1.resolve("store.sql")));
            try (ResultSet rows = statement.executeQuery("SELECT DISTINCT part FROM items")) {
                while (rows.next()) {
                    partitions.add(rows.getString(1));
                }
            }
        }
        try (SqliteStore store = new SqliteStore(database)) {
            partitions.forEach(name -> store.query(Store.Range.all(name), 10_000)
                    .forEach(item -> scene.runtime.store().put(item, Store.ABSENT)));
        }
        Path folder = FORMAT_1.resolve("blobs");
        try (Stream<Path> files = Files.walk(folder)) {
            files.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString().replace(".blob", ""))
                    .forEach(key -> scene.runtime.blobs().put(key, ByteSource.wrap(new FileBlobs(folder).read(key))));
        }
    }
}
