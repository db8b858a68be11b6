package io.idlewind.engine.definition;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When a DAG runs by itself. {@code Timetable} works out the times.
 *
 * @param timing null if the clock starts no runs
 * @param assets null if assets start no runs
 * @param eventPattern an EventBridge pattern as JSON; null if events start no runs
 */
public record Schedule(
        @Nullable Timing timing,
        ZoneId zone,
        @Nullable Instant start,
        @Nullable Instant end,
        boolean catchup,
        @Nullable AssetCondition assets,
        @Nullable String eventPattern) {

    /** Whether it has slots at set times, again and again, as a backfill needs. */
    public boolean repeats() {
        return timing instanceof Cron || timing instanceof Every;
    }

    /** A rule for firing times. With {@code dataIntervals} a run is dated by the period just ended, as in Airflow 2. */
    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(Cron.class),
        @JsonSubTypes.Type(Every.class),
        @JsonSubTypes.Type(Once.class),
        @JsonSubTypes.Type(Continuous.class)
    })
    public sealed interface Timing {}

    /**
     * Five cron fields, or a preset such as {@code @daily}.
     *
     * @param covers without {@code dataIntervals}, the length of the period that ends at each firing; usually zero
     */
    public record Cron(String expression, boolean dataIntervals, Duration covers) implements Timing {}

    /** A fixed step: calendar months, then an exact duration. */
    public record Every(int months, Duration duration, boolean dataIntervals) implements Timing {}

    /** One run, at the start date. */
    public record Once() implements Timing {}

    /** A new run whenever the last has ended. */
    public record Continuous() implements Timing {}

    /** All, or any, of some assets' URIs and of further conditions. */
    public record AssetCondition(boolean all, List<String> uris, List<AssetCondition> nested) {}
}
