package io.idlewind.aws;

import com.google.common.collect.Iterables;
import com.google.common.io.ByteSource;
import io.idlewind.engine.port.Blobs;
import io.idlewind.operators.s3.Deletion;
import io.idlewind.operators.s3.WholeStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Object;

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
            return Optional.of(WholeStream.of(
                    clients.s3().getObject(request -> request.bucket(bucket).key(key))));
        } catch (NoSuchKeyException _) {
            return Optional.empty();
        }
    }

    @Override
    public boolean exists(String key) {
        try {
            clients.s3().headObject(request -> request.bucket(bucket).key(key));
            return true;
        } catch (NoSuchKeyException _) {
            return false;
        }
    }

    @Override
    public void deleteFolder(String folder) {
        Iterable<S3Object> blobs = clients.s3()
                .listObjectsV2Paginator(request -> request.bucket(bucket).prefix(folder))
                .contents();
        Deletion.of(clients.s3(), bucket, Iterables.transform(blobs, S3Object::key));
    }
}
