package io.idlewind.cli.embedded;

import io.idlewind.engine.message.Envelope;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Carries messages to the other processes on a home, through a table that they all read. It keeps them only briefly: a
 * process that starts later finds its work in the store.
 */
final class Mailbox {
    private static final Duration KEPT = Duration.ofMinutes(1);

    private record Letter(long id, String sender, String body) {}

    private final Database database;
    private final String self;
    private long lastRead;

    Mailbox(Database database, String self) {
        this.database = database;
        this.self = self;
    }

    void post(List<Envelope> envelopes) {
        long now = System.currentTimeMillis();
        database.update("DELETE FROM mail WHERE sent_at < ?", now - KEPT.toMillis());
        for (Envelope envelope : envelopes) {
            database.update("INSERT INTO mail (sender, sent_at, body) VALUES (?, ?, ?)", self, now, envelope.body());
        }
    }

    /** Passes over all that has been posted so far. */
    synchronized void skip() {
        lastRead = database.query("SELECT max(id) FROM mail", row -> row.getLong(1))
                .getFirst();
    }

    /** What others have posted since the last call. */
    synchronized List<Envelope> collect() {
        List<Envelope> news = new ArrayList<>();
        for (Letter letter : database.query(
                "SELECT id, sender, body FROM mail WHERE id > ? ORDER BY id",
                row -> new Letter(row.getLong(1), row.getString(2), row.getString(3)),
                lastRead)) {
            lastRead = letter.id();
            if (!letter.sender().equals(self)) {
                news.add(Envelope.parse(letter.body()));
            }
        }
        return news;
    }
}
