package io.idlewind.aws;

import com.google.common.io.ByteSource;
import io.idlewind.engine.port.Blobs;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** Blobs as the objects of one bucket. S3 tells a missing key from a forbidden one only to a role that may list it. */
final class S3Blobs implements Blobs {
    private final Clients clients;
    private final String bucket;

    S3Blobs(Clients clients, String bucket) {
        this.clients = clients;
        this.bucket = bucket;
    }

    @Override
    public void put(String key, ByteSource content) {
        // Opened afresh for each attempt, so that nothing is buffered.
        ContentStreamProvider streams = ContentStreamProvider.fromInputStreamSupplier(() -> {
            try {
                return content.openStream();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        try {
            clients.s3()
                    .putObject(
                            request -> request.bucket(bucket).key(key),
                            RequestBody.fromContentProvider(streams, content.size(), "application/octet-stream"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Optional<InputStream> open(String key) {
        try {
            return Optional.of(
                    clients.s3().getObject(request -> request.bucket(bucket).key(key)));
        } catch (NoSuchKeyException e) {
            return Optional.empty();
        }
    }

    @Override
    public boolean exists(String key) {
        try {
            clients.s3().headObject(request -> request.bucket(bucket).key(key));
            return true;
        } catch (NoSuchKeyException e) {
            return false;
        }
    }

    @Override
    public void deleteFolder(String folder) {
        clients.s3()
                .listObjectsV2Paginator(request -> request.bucket(bucket).prefix(folder))
                .contents()
                .forEach(blob -> clients.s3()
                        .deleteObject(request -> request.bucket(bucket).key(blob.key())));
    }
}
