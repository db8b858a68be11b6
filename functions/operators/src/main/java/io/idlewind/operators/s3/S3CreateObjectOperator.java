package io.idlewind.operators.s3;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.core.Encodings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

@Doc("Stores text as an object in S3.")
public record S3CreateObjectOperator(
        @Doc("The bucket, unless s3_key is a URL.") @Templated @Nullable
        String s3Bucket,

        @Doc("An s3:// URL, or a key in s3_bucket.") @Templated
        String s3Key,

        @Doc("The object's content.") @Templated String data,

        @Doc("Whether to replace an object of that key, rather than fail.") @Default("false")
        boolean replace,

        @Doc("Whether to ask for encryption with S3's own keys, in place of the bucket's default.") @Default("false")
        boolean encrypt,

        @Doc("A canned ACL, such as bucket-owner-full-control.") @Nullable
        String aclPolicy,

        @Doc("The charset to store the text in.") @Default("utf-8")
        String encoding,

        @Doc("gzip, to compress the content.") @Nullable Compression compression,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<Void>, AwsOperator {

    /** The ways to compress an object. */
    public enum Compression {
        GZIP
    }

    public S3CreateObjectOperator {
        Encodings.named(encoding, "encoding");
    }

    @Override
    public Outcome<Void> run(TaskContext task) throws IOException {
        S3Location target = S3Location.of(s3Bucket, s3Key, "s3_bucket", "s3_key");
        Charset charset = Encodings.named(encoding, "encoding");
        if (!charset.newEncoder().canEncode(data)) {
            return Outcome.failed("data holds characters that " + encoding + " lacks; choose another encoding");
        }
        S3Session s3 = new S3Session(task, this);
        if (!replace && s3.find(target.bucket(), target.key()).isPresent()) {
            return Outcome.failed(target + " already exists; set replace: true to overwrite it");
        }
        byte[] content = data.getBytes(charset);
        s3.put(compression == null ? content : gzip(content), target, aclPolicy, encrypt);
        task.log().info("Wrote " + target);
        return Outcome.done();
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }
}
