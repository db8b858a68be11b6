package io.idlewind.cli.embedded;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One connection to SQLite that all threads share, with group commit. Writes join an open transaction, which is
 * committed when the threads that are expected to wait for it all do, or else within milliseconds. The next one begins
 * while the disk syncs.
 *
 * <p>Threads act on what they read in that transaction. If it is lost, going on would let them build on writes that
 * never happened, so after any failure every call throws.
 */
final class Database implements AutoCloseable {
    private static final Duration LINGER = Duration.ofMillis(4);

    /** A statement takes less time than putting a thread to sleep and waking it does. */
    private static final Duration SPIN = Duration.ofNanos(30_000);

    private final Path file;
    private final Sqlite sqlite;
    private final WriteAheadLog log;
    private final Thread committer;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition written = lock.newCondition();
    private final AtomicLong syncs = new AtomicLong();
    private final AtomicReference<@Nullable StoreFailure> failure = new AtomicReference<>();

    /** Those who wait for the open transaction. It is replaced under the lock, along with the commit. */
    private volatile CommitGroup group = new CommitGroup(0);

    Database(Path file) {
        this.file = file;
        try {
            sqlite = new Sqlite(file);
        } catch (IOException | SQLException e) {
            throw new StoreFailure("cannot open " + file + " (" + e.getMessage() + "); check IDLEWIND_HOME", e);
        }
        try {
            log = prepare();
        } catch (IOException | SQLException e) {
            throw explain(e);
        }
        committer = Daemons.start("commit", this::commitInBackground);
    }

    <T> List<T> query(String sql, Sqlite.Row<T> reader, @Nullable Object... arguments) {
        return locked(() -> sqlite.query(sql, reader, arguments));
    }

    /** Returns how many rows it changed. */
    int update(String sql, @Nullable Object... arguments) {
        return locked(() -> {
            written.signal();
            return sqlite.update(sql, arguments);
        });
    }

    /** Returns once all that has been written or read so far, whichever process wrote it, is on the disk. */
    void sync() {
        CommitGroup mine = group;
        if (!mine.join()) {
            commit(mine);
        }
        requireWorking();
    }

    /** A task has just been handed to a worker, whose claim can share the next commit. */
    void expectWorker() {
        group.expectOneMore();
    }

    long syncs() {
        return syncs.get();
    }

    /** Throws if the database has failed or been closed. */
    void requireWorking() {
        StoreFailure cause = failure.get();
        if (cause != null) {
            throw new StoreFailure(requireNonNull(cause.getMessage()), cause);
        }
    }

    @Override
    public void close() {
        lock.lock();
        try (sqlite;
                log) {
            if (failure.get() == null && sqlite.inTransaction()) {
                sqlite.commit();
                log.sync();
            }
            stop(new StoreFailure("the store has been closed", null));
        } catch (SQLException | IOException e) {
            throw stop(explain(e));
        } finally {
            lock.unlock();
        }
    }

    private WriteAheadLog prepare() throws SQLException, IOException {
        try {
            return sqlite.prepare();
        } catch (SQLException | IOException | RuntimeException e) {
            sqlite.close();
            throw e;
        }
    }

    /** Commits and syncs a group's transaction, or waits for the thread that already does. */
    private void commit(CommitGroup wanted) {
        boolean first = locked(() -> {
            if (group != wanted) {
                return false;
            }
            sqlite.commit();
            group = wanted.next(heldUp());
            return true;
        });
        if (!first) {
            wanted.awaitFinish();
            return;
        }
        try {
            log.sync();
            syncs.incrementAndGet();
        } catch (IOException e) {
            throw stop(explain(e));
        } finally {
            wanted.finish();
        }
    }

    /** The threads that wait for the lock, less the committer, which joins no group and would be waited for in vain. */
    private int heldUp() {
        return lock.getQueueLength() - (lock.hasQueuedThread(committer) ? 1 : 0);
    }

    private void commitInBackground() {
        try {
            while (true) {
                CommitGroup open = locked(() -> {
                    while (!sqlite.inTransaction() && failure.get() == null) {
                        written.awaitUninterruptibly();
                    }
                    return group;
                });
                Uninterruptibles.sleepUninterruptibly(LINGER);
                commit(open);
            }
        } catch (StoreFailure _) {
            // It is kept, and thrown to every later caller.
        }
    }

    private <T> T locked(Sqlite.Work<T> work) {
        for (long start = System.nanoTime(); lock.isLocked() && System.nanoTime() - start < SPIN.toNanos(); ) {
            Thread.onSpinWait();
        }
        lock.lock();
        try {
            requireWorking();
            return work.run();
        } catch (SQLException e) {
            throw Sqlite.isBusy(e) && !sqlite.inTransaction() ? explain(e) : stop(explain(e));
        } finally {
            lock.unlock();
        }
    }

    private StoreFailure stop(StoreFailure cause) {
        failure.compareAndSet(null, cause);
        lock.lock();
        try {
            written.signal();
        } finally {
            lock.unlock();
        }
        return cause;
    }

    private StoreFailure explain(Exception e) {
        if (Sqlite.isBusy(e)) {
            return new StoreFailure("another process is keeping " + file + " locked; resume it or end it", e);
        }
        String advice = Sqlite.isDamaged(e)
                ? "restore it from a backup, or move it away to start afresh"
                : "check that its disk has room and can be written to, then start again to resume";
        return new StoreFailure("cannot use " + file + ": " + e.getMessage() + "; " + advice, e);
    }
}
