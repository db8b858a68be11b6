package io.idlewind.operators.s3;

import io.idlewind.api.TaskFailure;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where an object is. */
record S3Location(String bucket, String key) {
    private static final Pattern URL =
            Pattern.compile("s3[an]?://([^/]+)/*(.*)", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /** Reads an {@code s3://} URL with no bucket, or a key with one. The names of the arguments are for errors. */
    static S3Location of(@Nullable String bucket, String key, String bucketArgument, String keyArgument) {
        Matcher url = URL.matcher(key);
        if (url.matches() == (bucket != null)) {
            throw new TaskFailure(keyArgument + " is '" + key + "'; give either an s3:// URL alone, or "
                    + bucketArgument + " with a key inside that bucket");
        }
        return bucket == null ? new S3Location(url.group(1), url.group(2)) : new S3Location(bucket, key);
    }

    @Override
    public String toString() {
        return "s3://" + bucket + "/" + key;
    }
}
