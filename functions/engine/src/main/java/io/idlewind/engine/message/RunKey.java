package io.idlewind.engine.message;

import io.idlewind.engine.common.Digest;
import io.idlewind.engine.common.Key;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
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
        // By hand, since the formatter is slow and every hop needs this. Each leading 1 pads the digits after it.
        LocalDateTime utc = LocalDateTime.ofInstant(time, ZoneOffset.UTC);
        int date = (utc.getYear() * 100 + utc.getMonthValue()) * 100 + utc.getDayOfMonth();
        int clock = (utc.getHour() * 100 + utc.getMinute()) * 100 + utc.getSecond();
        return digits(100_000_000 + date)
                + 'T'
                + digits(1_000_000 + clock)
                + '.'
                + digits(1_000_000 + utc.get(ChronoField.MICRO_OF_SECOND));
    }

    private static String digits(int padded) {
        return Integer.toString(padded).substring(1);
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
