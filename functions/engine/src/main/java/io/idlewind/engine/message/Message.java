package io.idlewind.engine.message;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.idlewind.engine.common.Key;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A hint that something may be worth doing. The store says whether it is, so any message may be lost or repeated. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(Message.Execute.class),
    @JsonSubTypes.Type(Message.Report.class),
    @JsonSubTypes.Type(Message.Wake.class),
    @JsonSubTypes.Type(Message.Advance.class),
    @JsonSubTypes.Type(Message.Batch.class),
    @JsonSubTypes.Type(Message.Check.class)
})
public sealed interface Message {
    /** Run this step of a try. A task that never waits has only step 0. */
    record Execute(TryKey key, int step) implements Message {}

    /** A message for a run's record. The coordinator applies all that it has for one run in one write. */
    sealed interface ToRun extends Message {
        RunKey run();
    }

    /**
     * A try has ended, or has begun to wait.
     *
     * @param step the step that it waits to run
     * @param wakeAt when that step, or the retry, is due
     * @param followed the tasks and groups that a branch chose
     * @param lengths of the XComs that other tasks are mapped over
     */
    record Report(
            TryKey key,
            TryStatus status,
            int step,
            @Nullable Instant wakeAt,
            @Nullable List<String> followed,
            @Nullable Map<String, Integer> lengths)
            implements ToRun {
        @Override
        public RunKey run() {
            return key.run();
        }
    }

    /** The wait after this try, or before this step of it, is over. */
    record Wake(TryKey key, int step) implements ToRun {
        @Override
        public RunKey run() {
            return key.run();
        }
    }

    /** Something that the run waits for may have changed: the previous run, or the named limit. */
    record Advance(RunKey run, @Nullable String limit) implements ToRun {}

    /** Messages that lost the race to write a busy run. They go round again as one, so the next write applies more. */
    record Batch(RunKey run, List<ToRun> messages) implements ToRun {}

    /** Look at this record, if it is due or the check is {@code forced}. */
    record Check(Key key, boolean forced) implements Message {}
}
