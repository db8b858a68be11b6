package io.idlewind.tests.contract;

import io.idlewind.engine.memory.MemoryBlobs;
import io.idlewind.engine.memory.MemorySecrets;
import io.idlewind.engine.memory.MemoryStore;
import io.idlewind.engine.port.Blobs;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.port.Store;
import org.junit.jupiter.api.Nested;

class MemoryAdaptersTest {
    @Nested
    class TheStore extends StoreContract {
        @Override
        protected Store store() {
            return new MemoryStore();
        }
    }

    @Nested
    class TheBlobs extends BlobsContract {
        @Override
        protected Blobs blobs() {
            return new MemoryBlobs();
        }
    }

    @Nested
    class TheSecrets extends SecretsContract {
        @Override
        protected Secrets secrets() {
            return new MemorySecrets();
        }
    }
}
