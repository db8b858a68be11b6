package io.idlewind.cli.control;

import com.google.common.cache.CacheBuilder;
import io.idlewind.api.RunState;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.RunRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds which runs have started or ended since it was last asked, among those that it is told have moved. */
public final class RunJournal {
    /** The moment at which a run started or ended, with the run as it now stands. */
    public record Entry(Instant at, RunState state, Run run) {}

    private record Name(String dagId, String runId) {}

    private record Told(Name run, Instant at, RunState state) {}

    /** A run is heard of again soon after it ends, as its alerts are paid. */
    private static final int REMEMBERED = 10_000;

    private final Inspector inspector;
    private final Instant since;
    private final Set<Name> watched = ConcurrentHashMap.newKeySet();
    private final Set<Told> told = Collections.newSetFromMap(CacheBuilder.newBuilder()
            .maximumSize(REMEMBERED)
            .<Told, Boolean>build()
            .asMap());

    public RunJournal(Installation installation) {
        inspector = installation.engine().inspector();
        since = installation.now();
    }

    /** Quick, and safe from any thread. */
    public void watch(String dagId, String runId) {
        watched.add(new Name(dagId, runId));
    }

    /** Oldest first. */
    public List<Entry> news() {
        List<Entry> news = new ArrayList<>();
        for (Name name : List.copyOf(watched)) {
            watched.remove(name);
            inspector.find(name.dagId(), name.runId()).ifPresent(run -> {
                // Another process may be the one to end it.
                if (run.state() == RunState.RUNNING) {
                    watched.add(name);
                }
                entriesOf(run)
                        .filter(entry -> told.add(new Told(name, entry.at(), entry.state())))
                        .forEach(news::add);
            });
        }
        news.sort(Comparator.comparing(Entry::at));
        return news;
    }

    private Stream<Entry> entriesOf(Run run) {
        RunRecord.Life life = run.record().life();
        if (life.endedAt() != null && life.endedAt().isBefore(since)) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.ofNullable(life.startedAt()).map(at -> new Entry(at, RunState.RUNNING, run)),
                Stream.ofNullable(life.endedAt()).map(at -> new Entry(at, run.state(), run)));
    }
}
