package io.idlewind.engine.flow;

import io.idlewind.engine.common.Key;
import io.idlewind.engine.message.RunKey;
import org.jspecify.annotations.Nullable;

/**
 * Who asks for a run.
 *
 * @param name the same for every repeat of one request, and for no other
 * @param ignoresPause whether the run goes on even while its DAG is paused
 * @param parent a record to check when the run ends
 * @param cause the run whose task asked for it
 */
public record Requester(
        String name,
        boolean ignoresPause,
        @Nullable Key parent,
        @Nullable RunKey cause) {
    /** An asset watch or a backfill, which is stored under this key. */
    public static Requester ofRecord(String name, Key key, @Nullable RunKey cause) {
        return new Requester(name, false, key, cause);
    }
}
