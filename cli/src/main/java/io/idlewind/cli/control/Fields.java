package io.idlewind.cli.control;

import io.idlewind.api.Slot;
import io.idlewind.api.Times;
import io.idlewind.engine.message.RunKey;
import java.time.Instant;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON object for people and scripts: its keys stay in order, and its times print as Python's {@code isoformat()}. */
public final class Fields extends AbstractMap<String, @Nullable Object> {
    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    public Fields with(String key, @Nullable Object value) {
        values.put(key, plain(value));
        return this;
    }

    /** Adds the dates of a run. */
    public Fields with(Slot slot) {
        return with("run_after", slot.runAfter())
                .with("logical_date", slot.logicalDate())
                .with("data_interval_start", slot.dataIntervalStart())
                .with("data_interval_end", slot.dataIntervalEnd());
    }

    /** Adds the ids of a run. */
    public Fields with(RunKey run) {
        return with("dag_id", run.dagId()).with("run_id", run.runId()).with("logical_date", run.logicalDate());
    }

    @Override
    public Set<Map.Entry<String, @Nullable Object>> entrySet() {
        return values.entrySet();
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Instant time) {
            return Times.format(time);
        }
        return value instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : value;
    }
}
