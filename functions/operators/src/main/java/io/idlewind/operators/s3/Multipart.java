package io.idlewind.operators.s3;

import static java.util.Objects.requireNonNullElse;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.CopyObjectRequest;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.MetadataDirective;
import software.amazon.awssdk.services.s3.model.Tag;
import software.amazon.awssdk.services.s3.model.Tagging;
import software.amazon.awssdk.services.s3.model.UploadPartCopyRequest;

/** An upload in parts. Closed before it is complete, it is aborted, since S3 would bill its parts for ever. */
final class Multipart implements AutoCloseable {
    static final int PART_BYTES = 8 << 20;
    private static final int MAX_PARTS = 10_000;
    private static final String BINARY = "application/octet-stream";

    private final S3Client s3;
    private final S3Location target;
    private final String id;
    private final List<CompletedPart> parts = new ArrayList<>();
    private boolean complete;

    private Multipart(S3Client s3, S3Location target, CreateMultipartUploadRequest.Builder request) {
        this.s3 = s3;
        this.target = target;
        id = s3.createMultipartUpload(
                        request.bucket(target.bucket()).key(target.key()).build())
                .uploadId();
    }

    static void upload(S3Client s3, Path file, S3Location target) throws IOException {
        long size = Files.size(file);
        long step = partSize(size, PART_BYTES);
        try (Multipart upload = new Multipart(s3, target, CreateMultipartUploadRequest.builder())) {
            for (long start = 0; start < size; start += step) {
                ByteSource part = MoreFiles.asByteSource(file).slice(start, step);
                upload.add(RequestBody.fromContentProvider(
                        ContentStreamProvider.fromInputStreamSupplier(() -> open(part)),
                        Math.min(step, size - start),
                        BINARY));
            }
            upload.complete();
        }
    }

    static void upload(S3Client s3, byte[] first, InputStream rest, S3Location target) throws IOException {
        try (Multipart upload = new Multipart(s3, target, CreateMultipartUploadRequest.builder())) {
            // The length is unknown, so parts grow: S3's 10,000 then hold 440 GB.
            for (byte[] part = first;
                    part.length > 0;
                    part = rest.readNBytes(PART_BYTES * (1 + upload.parts.size() / 1000))) {
                upload.add(RequestBody.fromContentProvider(
                        ContentStreamProvider.fromByteArrayUnsafe(part), part.length, BINARY));
            }
            upload.complete();
        }
    }

    /** Does in parts what the request would do at once. */
    static void copy(S3Client s3, CopyObjectRequest request, HeadObjectResponse source, long partBytes) {
        CreateMultipartUploadRequest.Builder create = CreateMultipartUploadRequest.builder()
                .acl(request.aclAsString())
                .serverSideEncryption(request.serverSideEncryptionAsString())
                .ssekmsKeyId(request.ssekmsKeyId());
        if (request.metadataDirective() != MetadataDirective.REPLACE) {
            create.metadata(source.metadata())
                    .contentType(source.contentType())
                    .contentEncoding(source.contentEncoding())
                    .contentDisposition(source.contentDisposition())
                    .contentLanguage(source.contentLanguage())
                    .cacheControl(source.cacheControl());
        }
        // S3 gives the count only to those who may read the tags.
        if (requireNonNullElse(source.tagCount(), 0) > 0) {
            List<Tag> tags = s3.getObjectTagging(ask -> ask.bucket(request.sourceBucket())
                            .key(request.sourceKey())
                            .versionId(request.sourceVersionId()))
                    .tagSet();
            create.tagging(Tagging.builder().tagSet(tags).build());
        }
        long size = source.contentLength();
        long step = partSize(size, partBytes);
        S3Location target = new S3Location(request.destinationBucket(), request.destinationKey());
        try (Multipart upload = new Multipart(s3, target, create)) {
            for (long start = 0; start < size; start += step) {
                UploadPartCopyRequest part = UploadPartCopyRequest.builder()
                        .sourceBucket(request.sourceBucket())
                        .sourceKey(request.sourceKey())
                        .sourceVersionId(request.sourceVersionId())
                        .copySourceIfMatch(source.eTag())
                        .copySourceRange("bytes=" + start + "-" + (Math.min(start + step, size) - 1))
                        .destinationBucket(target.bucket())
                        .destinationKey(target.key())
                        .uploadId(upload.id)
                        .partNumber(upload.parts.size() + 1)
                        .build();
                upload.added(s3.uploadPartCopy(part).copyPartResult().eTag());
            }
            upload.complete();
        }
    }

    private static long partSize(long size, long least) {
        return Math.max(least, Math.ceilDiv(size, MAX_PARTS));
    }

    private static InputStream open(ByteSource part) {
        try {
            return part.openStream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void add(RequestBody body) {
        added(s3.uploadPart(
                        part -> part.bucket(target.bucket())
                                .key(target.key())
                                .uploadId(id)
                                .partNumber(parts.size() + 1),
                        body)
                .eTag());
    }

    private void added(String etag) {
        parts.add(
                CompletedPart.builder().partNumber(parts.size() + 1).eTag(etag).build());
    }

    private void complete() {
        s3.completeMultipartUpload(request -> request.bucket(target.bucket())
                .key(target.key())
                .uploadId(id)
                .multipartUpload(upload -> upload.parts(parts)));
        complete = true;
    }

    @Override
    public void close() {
        if (complete) {
            return;
        }
        // The SDK sends nothing from a thread that a timeout or a cancel has interrupted.
        boolean interrupted = Thread.interrupted();
        try {
            s3.abortMultipartUpload(
                    request -> request.bucket(target.bucket()).key(target.key()).uploadId(id));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
