package io.idlewind.engine.dag;

import io.idlewind.engine.message.RunKey;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a DAG has heard of its assets since its last run.
 *
 * @param unmarked ids of updates that are counted and may have no marker yet
 * @param firing the date of a run that has used up the updates and may not exist yet
 * @param cause the run behind the latest update
 */
record AssetWatch(
        Set<String> updated,
        Set<String> unmarked,
        @Nullable Instant firing,
        @Nullable RunKey cause,
        @Nullable RunKey lastRun,
        @Nullable Instant checkAt) {
    static final AssetWatch NONE = new AssetWatch(Set.of(), Set.of(), null, null, null, null);

    AssetWatch counting(String uri, String updateId, RunKey behind, Instant check) {
        return new AssetWatch(plus(updated, uri), plus(unmarked, updateId), firing, behind, lastRun, check);
    }

    AssetWatch marked(String updateId) {
        Set<String> left = new TreeSet<>(unmarked);
        left.remove(updateId);
        return new AssetWatch(updated, left, firing, cause, lastRun, checkAt);
    }

    AssetWatch waiting(@Nullable Instant check) {
        return new AssetWatch(updated, unmarked, null, cause, lastRun, check);
    }

    /** Uses up the updates for a run of about this date. */
    AssetWatch fire(Instant now, Instant check) {
        // Clocks differ, and the date is the run's name.
        Instant date = lastRun == null || now.isAfter(lastRun.logicalDate())
                ? now
                : lastRun.logicalDate().plus(1, ChronoUnit.MICROS);
        return new AssetWatch(Set.of(), unmarked, date, cause, lastRun, check);
    }

    /** The run exists. Updates that came meanwhile are looked at now. */
    AssetWatch fired(RunKey run, Instant now) {
        return new AssetWatch(updated, unmarked, null, cause, run, updated.isEmpty() ? null : now);
    }

    private static Set<String> plus(Set<String> set, String item) {
        Set<String> more = new TreeSet<>(set);
        more.add(item);
        return more;
    }
}
