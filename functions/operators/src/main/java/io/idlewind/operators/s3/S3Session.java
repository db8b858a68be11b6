package io.idlewind.operators.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.hook.S3Hook;
import io.idlewind.operators.aws.AwsOperator;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CopyObjectRequest;
import software.amazon.awssdk.services.s3.model.CreateBucketRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/** The {@link S3Hook}, and what the S3 operators need beyond it. They leave the SDK to this class, so they load fast. */
public final class S3Session implements S3Hook {
    private static final long LARGEST_SINGLE_COPY = 5_000_000_000L;
    private static final long COPIED_PART_BYTES = 512 << 20;

    /** The choices of a copy, under the names that S3 gives their values. */
    record CopyOptions(
            @Nullable String versionId,
            @Nullable String acl,
            @Nullable String metadataDirective,
            @Nullable String kmsKeyId,
            @Nullable String encryption) {}

    private interface Work<T> {
        T run() throws IOException;
    }

    private interface Action {
        void run() throws IOException;
    }

    private final S3Client s3;
    private final String connectionId;

    public S3Session(TaskContext task, String connectionId) {
        this(task, new AwsOperator.Of(connectionId, null, null));
    }

    public S3Session(TaskContext task, AwsOperator operator) {
        s3 = operator.client(task, S3Client::builder);
        connectionId = requireNonNullElse(operator.awsConnId(), "aws_default");
    }

    @Override
    public void upload(Path file, String bucket, String key) {
        S3Location target = new S3Location(bucket, key);
        act("write", target, () -> {
            if (Files.size(file) > Multipart.PART_BYTES) {
                Multipart.upload(s3, file, target);
            } else {
                s3.putObject(request -> request.bucket(bucket).key(key), file);
            }
        });
    }

    @Override
    public void upload(InputStream content, String bucket, String key) {
        S3Location target = new S3Location(bucket, key);
        act("write", target, () -> {
            byte[] first = content.readNBytes(Multipart.PART_BYTES);
            if (first.length == Multipart.PART_BYTES) {
                Multipart.upload(s3, first, content, target);
            } else {
                put(first, target, null, false);
            }
        });
    }

    @Override
    public void write(String text, String bucket, String key) {
        put(text.getBytes(UTF_8), new S3Location(bucket, key), null, false);
    }

    void put(byte[] content, S3Location target, @Nullable String acl, boolean encrypt) {
        act(
                "write",
                target,
                () -> s3.putObject(
                        request -> request.bucket(target.bucket())
                                .key(target.key())
                                .acl(acl)
                                .serverSideEncryption(encrypt ? ServerSideEncryption.AES256 : null),
                        RequestBody.fromBytes(content)));
    }

    @Override
    public void download(String bucket, String key, Path file) {
        act("download", new S3Location(bucket, key), () -> {
            Path partial = file.resolveSibling("." + UUID.randomUUID() + ".part");
            try (InputStream content = open(bucket, key)) {
                Files.createDirectories(partial.toAbsolutePath().getParent());
                Files.copy(content, partial);
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        });
    }

    @Override
    public InputStream open(String bucket, String key) {
        return ask(
                "read",
                new S3Location(bucket, key),
                () -> WholeStream.of(
                        s3.getObject(request -> request.bucket(bucket).key(key))));
    }

    @Override
    public String read(String bucket, String key) {
        return ask("read", new S3Location(bucket, key), () -> {
            try (InputStream content = open(bucket, key)) {
                return new String(content.readAllBytes(), UTF_8);
            }
        });
    }

    @Override
    public Optional<Entry> find(String bucket, String key) {
        return head(new S3Location(bucket, key))
                .map(head -> new Entry(key, head.contentLength(), head.lastModified(), head.eTag()));
    }

    /** All that S3 says of an object, under the names that boto gives. */
    Optional<Map<String, Object>> describe(S3Location object) {
        return head(object).map(S3Session::fields);
    }

    private Optional<HeadObjectResponse> head(S3Location object) {
        return ifPresent(
                object,
                () -> s3.headObject(request -> request.bucket(object.bucket()).key(object.key())));
    }

    @Override
    public Stream<Entry> list(String bucket, String prefix) {
        return list(new S3Location(bucket, prefix), "");
    }

    /** With a delimiter, only the objects that have none after the prefix. */
    Stream<Entry> list(S3Location prefix, String delimiter) {
        return objects(prefix, delimiter)
                .map(object -> new Entry(object.key(), object.size(), object.lastModified(), object.eTag()));
    }

    /** What a listing says of each object whose key passes the test, under the names that boto gives. */
    Stream<Map<String, Object>> describeAll(S3Location prefix, Predicate<String> keys) {
        return objects(prefix, "").filter(object -> keys.test(object.key())).map(S3Session::fields);
    }

    private Stream<S3Object> objects(S3Location prefix, String delimiter) {
        Iterator<ListObjectsV2Response> pages = s3.listObjectsV2Paginator(request -> request.bucket(prefix.bucket())
                        .prefix(prefix.key())
                        .delimiter(delimiter.isEmpty() ? null : delimiter)
                        // XML cannot carry every key. The SDK decodes them again.
                        .encodingType("url"))
                .iterator();
        return Stream.generate(() -> ask(
                        "list",
                        prefix,
                        () -> pages.hasNext() ? Optional.of(pages.next()) : Optional.<ListObjectsV2Response>empty()))
                .takeWhile(Optional::isPresent)
                .flatMap(page -> page.orElseThrow().contents().stream());
    }

    @Override
    public void copy(String sourceBucket, String sourceKey, String bucket, String key) {
        copy(
                new S3Location(sourceBucket, sourceKey),
                new S3Location(bucket, key),
                new CopyOptions(null, null, null, null, null));
    }

    void copy(S3Location source, S3Location target, CopyOptions options) {
        CopyObjectRequest request = CopyObjectRequest.builder()
                .sourceBucket(source.bucket())
                .sourceKey(source.key())
                .sourceVersionId(options.versionId())
                .destinationBucket(target.bucket())
                .destinationKey(target.key())
                .acl(options.acl())
                .metadataDirective(options.metadataDirective())
                .ssekmsKeyId(options.kmsKeyId())
                .serverSideEncryption(options.encryption())
                .build();
        act("copy " + source + " to", target, () -> {
            HeadObjectResponse head = s3.headObject(
                    ask -> ask.bucket(source.bucket()).key(source.key()).versionId(options.versionId()));
            if (head.contentLength() > LARGEST_SINGLE_COPY) {
                Multipart.copy(s3, request, head, COPIED_PART_BYTES);
            } else {
                s3.copyObject(request);
            }
        });
    }

    @Override
    public void delete(String bucket, Collection<String> keys) {
        act("delete from", new S3Location(bucket, ""), () -> Deletion.of(s3, bucket, keys));
    }

    boolean hasBucket(String bucket) {
        return ifPresent(new S3Location(bucket, ""), () -> s3.headBucket(request -> request.bucket(bucket)))
                .isPresent();
    }

    void createBucket(String bucket) {
        Region region = s3.serviceClientConfiguration().region();
        CreateBucketRequest.Builder request = CreateBucketRequest.builder().bucket(bucket);
        // S3 refuses to be told of the Region that is its default.
        if (!region.equals(Region.US_EAST_1) && !region.isGlobalRegion()) {
            request.createBucketConfiguration(configuration -> configuration.locationConstraint(region.id()));
        }
        act("create", new S3Location(bucket, ""), () -> s3.createBucket(request.build()));
    }

    void deleteBucket(String bucket) {
        act("delete", new S3Location(bucket, ""), () -> s3.deleteBucket(request -> request.bucket(bucket)));
    }

    private static Map<String, Object> fields(SdkPojo described) {
        Map<String, Object> fields = new LinkedHashMap<>();
        described.sdkFields().forEach(field -> {
            Object value = field.getValueOrDefault(described);
            if (value != null) {
                fields.put(field.memberName(), value instanceof SdkPojo nested ? fields(nested) : value);
            }
        });
        return fields;
    }

    private <T> Optional<T> ifPresent(S3Location place, Supplier<T> head) {
        return ask("look for", place, () -> {
            try {
                return Optional.of(head.get());
            } catch (S3Exception e) {
                if (e.statusCode() != 404) {
                    throw e;
                }
                return Optional.empty();
            }
        });
    }

    private void act(String verb, S3Location place, Action action) {
        ask(verb, place, () -> {
            action.run();
            return true;
        });
    }

    private <T> T ask(String verb, S3Location place, Work<T> work) {
        try {
            return work.run();
        } catch (SdkException | IOException | UncheckedIOException e) {
            String reason = e instanceof SdkException ? e.getMessage() : e.toString();
            throw new TaskFailure(
                    "cannot " + verb + " " + place + " with connection '" + connectionId + "': " + reason, e);
        }
    }
}
