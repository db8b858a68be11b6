package io.idlewind.engine.run;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import io.idlewind.api.RunState;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.graph.Graphs;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.port.Blobs;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.port.Store.Range;
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.storage.Table;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes runs. A board too ragged for the record is put in a blob, and from then on the record holds only
 * what differs from that, so that a write stays small however large the run.
 */
public final class Runs {
    private static final int MAX_INLINE_BYTES = 1500;

    private final Table<RunRecord> table;
    private final Graphs graphs;
    private final Store store;
    private final Blobs blobs;
    private final Cache<String, Cells> bases =
            CacheBuilder.newBuilder().maximumSize(32).softValues().build();

    public Runs(Ports ports, Graphs graphs) {
        table = new Table<>(ports, RunRecord.class, record -> Optional.ofNullable(record.checkAt()));
        this.graphs = graphs;
        store = ports.store();
        blobs = ports.blobs();
    }

    public Optional<Run> get(RunKey key) {
        return table.get(key.address()).map(stored -> open(key, stored));
    }

    /** The states of those that exist, without loading their definitions. */
    public Map<RunKey, RunState> states(List<RunKey> keys) {
        Map<RunKey, RunState> states = new HashMap<>();
        table.getAll(keys.stream().map(RunKey::address).toList())
                .forEach((key, stored) ->
                        states.put(RunKey.at(key), stored.value().life().state()));
        return states;
    }

    /** A DAG's runs whose logical dates lie between two, both included and either open, oldest first. */
    public List<Run> between(String dagId, @Nullable Instant from, @Nullable Instant to, int limit) {
        return query(range(dagId, from, to), limit);
    }

    /** A DAG's runs up to a logical date, newest first. */
    public List<Run> latest(String dagId, @Nullable Instant upTo, int limit) {
        return query(range(dagId, null, upTo).reversed(), limit);
    }

    /** The runs that have not ended or still owe an alert. The latest may be missing, as the due index lags. */
    public Stream<RunKey> unsettled() {
        return store.due(Store.END_OF_TIME).stream()
                .map(Store.Due::key)
                .filter(key -> key.partition().startsWith(RunKey.KIND))
                .map(RunKey::at);
    }

    /** Those of them that belong to these DAGs. */
    public List<Run> unsettled(Set<String> dagIds) {
        return unsettled()
                .filter(key -> dagIds.contains(key.dagId()))
                .flatMap(key -> get(key).stream())
                .toList();
    }

    /** The next page of a DAG's runs on either side of one of them, nearest first. */
    public List<Run> beyond(RunKey run, boolean older, int limit) {
        Key key = run.address();
        Range range = older
                ? new Range(key.partition(), null, key.sort(), true)
                : new Range(key.partition(), key.sort(), null, false);
        return query(range, limit + 1).stream()
                .filter(other -> !other.key().equals(run))
                .limit(limit)
                .toList();
    }

    /** Stores a draft over the version that it was made from; empty if someone else wrote first. */
    public Optional<Run> save(Draft draft) {
        Run old = draft.original();
        Cells cells = draft.board().cells();
        String base = old.record().base();
        byte[] inline = (base == null ? cells : cells.xor(base(base))).encode();
        if (inline.length > MAX_INLINE_BYTES) {
            base = saveBase(old.key(), cells);
            inline = new Cells().encode();
        }
        RunRecord record = draft.toRecord(Base64.getEncoder().withoutPadding().encodeToString(inline), base);
        Optional<Stored<RunRecord>> written = table.put(old.key().address(), record, old.version());
        if (draft.setsAlarm()) {
            written.ifPresent(table::remind);
        }
        return written.map(stored -> new Run(old.key(), record, draft.board(), stored.version()));
    }

    private List<Run> query(Range range, int limit) {
        return table.query(range, limit).stream()
                .map(stored -> open(RunKey.at(stored.key()), stored))
                .toList();
    }

    private static Range range(String dagId, @Nullable Instant from, @Nullable Instant to) {
        return new Range(
                RunKey.KIND + dagId,
                from == null ? null : RunKey.sortable(from),
                to == null ? null : RunKey.sortable(to) + Range.LAST,
                false);
    }

    private Run open(RunKey key, Stored<RunRecord> stored) {
        RunRecord record = stored.value();
        Cells inline = Cells.decode(Base64.getDecoder().decode(record.cells()));
        Cells cells = record.base() == null ? inline : inline.xor(base(record.base()));
        return new Run(key, record, new Board(graphs.get(record.definition()), cells), stored.version());
    }

    private String saveBase(RunKey run, Cells cells) {
        byte[] bytes = cells.encode();
        String name = run.folder() + "board-" + Hashing.murmur3_128().hashBytes(bytes);
        blobs.put(name, ByteSource.wrap(bytes));
        bases.put(name, cells);
        return name;
    }

    private Cells base(String name) {
        Cells cells = bases.getIfPresent(name);
        if (cells == null) {
            cells = Cells.decode(blobs.read(name));
            bases.put(name, cells);
        }
        return cells;
    }
}
