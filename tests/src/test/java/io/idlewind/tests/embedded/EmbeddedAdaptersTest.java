package io.idlewind.tests.embedded;

import io.idlewind.cli.embedded.DelayQueue;
import io.idlewind.cli.embedded.FileBlobs;
import io.idlewind.cli.embedded.FileSecrets;
import io.idlewind.cli.embedded.SqliteStore;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.port.Blobs;
import io.idlewind.engine.port.Queue;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.port.Store;
import io.idlewind.tests.contract.BlobsContract;
import io.idlewind.tests.contract.QueueContract;
import io.idlewind.tests.contract.SecretsContract;
import io.idlewind.tests.contract.StoreContract;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedAdaptersTest {
    @TempDir
    Path home;

    @Nested
    class TheStore extends StoreContract {
        private SqliteStore opened;

        @Override
        protected Store store() {
            opened = new SqliteStore(home.resolve("a store?#%20.db"));
            return opened;
        }

        @AfterEach
        void close() {
            opened.close();
        }
    }

    @Nested
    class TheBlobs extends BlobsContract {
        @Override
        protected Blobs blobs() {
            return new FileBlobs(home.resolve("blobs"));
        }
    }

    @Nested
    class TheSecrets extends SecretsContract {
        @Override
        protected Secrets secrets() {
            return new FileSecrets(home.resolve("secrets"));
        }
    }

    @Nested
    class TheQueue extends QueueContract {
        private final DelayQueue delays = new DelayQueue();
        private final List<Envelope> due = new ArrayList<>();

        @Override
        protected Queue queue() {
            return delays;
        }

        @Override
        protected List<Envelope> receive(Envelope.Lane lane) throws InterruptedException {
            due.addAll(delays.take(Duration.ofMillis(50)));
            List<Envelope> taken =
                    due.stream().filter(envelope -> envelope.lane() == lane).toList();
            due.removeAll(taken);
            return taken;
        }
    }
}
