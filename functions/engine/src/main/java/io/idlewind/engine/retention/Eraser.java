package io.idlewind.engine.retention;

import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.notice.Notice;
import io.idlewind.engine.notice.Notices;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.run.Draft;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.storage.Stored;
import io.idlewind.engine.tries.Tries;
import java.util.List;

/**
 * Removes runs with all that belongs to them, as far as one message has time for. A run's record goes last, so that the
 * next message finishes what this one leaves.
 */
final class Eraser {
    private static final int MOST_TRIES = 2000;

    private final Ports ports;
    private final Runs runs;
    private final Tries tries;
    private final Notices notices;
    private final Starter starter;
    private int allowance = MOST_TRIES;

    Eraser(Ports ports, Runs runs, Tries tries, Notices notices, Starter starter) {
        this.ports = ports;
        this.runs = runs;
        this.tries = tries;
        this.notices = notices;
        this.starter = starter;
    }

    boolean isSpent() {
        return allowance == 0;
    }

    void erase(Run ended) {
        RunKey key = ended.key();
        List<Stored<Notice>> posted = notices.table().all(Envelope.NOTICES + key);
        if (isSpent() || posted.stream().anyMatch(notice -> notice.checkAt() != null)) {
            return;
        }
        Draft condemned = new Draft(ended, ports.time().now());
        condemned.expire();
        runs.save(condemned).ifPresent(run -> {
            tries.stream(run.everyTry()).limit(allowance).forEach(attempt -> {
                tries.table().delete(attempt.getValue());
                allowance--;
            });
            if (!isSpent()) {
                posted.forEach(notices.table()::delete);
                starter.forget(key);
                // A ragged run cannot be read without its blobs, so those go after it, and at worst are left behind.
                if (ports.store().delete(key.address(), run.version())) {
                    ports.blobs().deleteFolder(key.folder());
                }
            }
        });
    }
}
