package io.idlewind.engine.message;

import io.idlewind.engine.common.Digest;
import io.idlewind.engine.common.Key;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Names a run. A DAG's runs are stored in order of logical date. */
public record RunKey(String dagId, Instant logicalDate, String runId) {
    public static final String KIND = "run/";

    private static final DateTimeFormatter SORTABLE =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    public static RunKey at(Key key) {
        int slash = key.sort().indexOf('/');
        return new RunKey(
                key.partition().substring(KIND.length()),
                SORTABLE.parse(key.sort().substring(0, slash), Instant::from),
                key.sort().substring(slash + 1));
    }

    /** Text of fixed width that sorts as the time does. */
    public static String sortable(Instant time) {
        return SORTABLE.format(time);
    }

    public Key address() {
        return new Key(KIND + dagId, sortable(logicalDate) + "/" + runId);
    }

    /** The start of the key of every blob that belongs to the run. */
    public String folder() {
        return "runs/" + Digest.of(this) + "/";
    }

    /** Unique to the run, since no id holds a slash. */
    @Override
    public String toString() {
        return dagId + "/" + runId;
    }
}
