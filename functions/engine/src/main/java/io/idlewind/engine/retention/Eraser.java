package io.idlewind.engine.retention;

import io.idlewind.engine.flow.Starter;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.notice.Notice;
import io.idlewind.engine.notice.Notices;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.run.Draft;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.run.Runs;
import io.idlewind.engine.storage.Stored;
import java.util.List;

/** Removes a run with all that belongs to it. The run's record goes last, so that a later pass finishes what is cut short. */
record Eraser(Ports ports, Runs runs, Notices notices, Starter starter) {
    void erase(Run ended) {
        RunKey key = ended.key();
        List<Stored<Notice>> posted = notices.table().all(Envelope.NOTICES + key);
        if (posted.stream().anyMatch(notice -> notice.checkAt() != null)) {
            return;
        }
        Draft condemned = new Draft(ended, ports.time().now());
        condemned.expire();
        runs.save(condemned).ifPresent(run -> {
            run.everyTask()
                    .forEach(
                            task -> removeAll(new TryKey(key, task, 0).address().partition()));
            posted.forEach(notices.table()::delete);
            starter.forget(key);
            // A ragged run cannot be read without its blobs, so those go after it, and at worst are left behind.
            if (ports.store().delete(key.address(), run.version())) {
                ports.blobs().deleteFolder(key.folder());
            }
        });
    }

    private void removeAll(String partition) {
        ports.store()
                .query(Store.Range.all(partition), Integer.MAX_VALUE)
                .forEach(item -> ports.store().delete(item.key(), item.version()));
    }
}
