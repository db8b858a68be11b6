package io.idlewind.operators.s3;

import com.google.common.collect.Iterables;
import java.util.List;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;

/** Deletes objects in as few requests as S3 allows. */
public final class Deletion {
    private static final int KEYS_PER_REQUEST = 1000;

    private Deletion() {}

    public static void of(S3Client s3, String bucket, Iterable<String> keys) {
        for (List<String> batch : Iterables.partition(keys, KEYS_PER_REQUEST)) {
            List<ObjectIdentifier> objects = batch.stream()
                    .map(key -> ObjectIdentifier.builder().key(key).build())
                    .toList();
            // S3 answers 200 even if it deleted nothing.
            List<S3Error> errors = s3.deleteObjects(request -> request.bucket(bucket)
                            .delete(delete -> delete.objects(objects).quiet(true)))
                    .errors();
            if (!errors.isEmpty()) {
                S3Error first = errors.getFirst();
                throw SdkException.create(
                        errors.size() + " objects remain, such as " + first.key() + ": " + first.message(), null);
            }
        }
    }
}
