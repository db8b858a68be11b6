package io.idlewind.api.hook;

import io.idlewind.api.TaskFailure;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Amazon S3. With the id {@code aws_default} and no such connection, it uses the worker's own credentials. An error is
 * a {@link TaskFailure} that names the object and the connection.
 */
public interface S3Hook {
    /** An object, as a listing describes it. */
    record Entry(String key, long size, Instant lastModified, String etag) {}

    /** Stores a file, in parts if it is large, replacing any object of that key. */
    void upload(Path file, String bucket, String key);

    /** Stores what is left of a stream, holding one part in memory at a time. It does not close the stream. */
    void upload(InputStream content, String bucket, String key);

    /** Stores text as UTF-8. */
    void write(String text, String bucket, String key);

    /** Copies an object to a file, which is replaced only once all has arrived. */
    void download(String bucket, String key, Path file);

    /** An object's content. Close it when done. */
    InputStream open(String bucket, String key);

    /** An object's content, as UTF-8. */
    String read(String bucket, String key);

    Optional<Entry> find(String bucket, String key);

    /** The objects whose keys start with the prefix, in order of key. Pages are fetched as they are read. */
    Stream<Entry> list(String bucket, String prefix);

    /** Copies within S3, in parts if the object is large. */
    void copy(String sourceBucket, String sourceKey, String bucket, String key);

    /** Deletes any number of objects. One that does not exist is no error. */
    void delete(String bucket, Collection<String> keys);
}
