package io.idlewind.operators.s3;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import org.jspecify.annotations.Nullable;

@Doc("Copies an object of any size within S3.")
public record S3CopyObjectOperator(
        @Doc("An s3:// URL, or a key in source_bucket_name.") @Templated
        String sourceBucketKey,

        @Doc("An s3:// URL, or a key in dest_bucket_name.") @Templated
        String destBucketKey,

        @Doc("The source's bucket, unless its key is a URL.") @Templated @Nullable
        String sourceBucketName,

        @Doc("The copy's bucket, unless its key is a URL.") @Templated @Nullable
        String destBucketName,

        @Doc("The version to copy, if not the latest.") @Nullable
        String sourceVersionId,

        @Doc("A canned ACL, such as bucket-owner-full-control.") @Nullable
        String aclPolicy,

        @Doc("COPY to keep the source's metadata, or REPLACE to drop it.") @Nullable
        String metaDataDirective,

        @Doc("The KMS key to encrypt the copy with.") @Nullable
        String kmsKeyId,

        @Doc("aws:kms or aws:kms:dsse.") @Nullable String kmsEncryptionType,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<Void>, AwsOperator {

    @Override
    public Outcome<Void> run(TaskContext task) {
        S3Location source = S3Location.of(sourceBucketName, sourceBucketKey, "source_bucket_name", "source_bucket_key");
        S3Location target = S3Location.of(destBucketName, destBucketKey, "dest_bucket_name", "dest_bucket_key");
        String encryption = kmsEncryptionType == null && kmsKeyId != null ? "aws:kms" : kmsEncryptionType;
        new S3Session(task, this)
                .copy(
                        source,
                        target,
                        new S3Session.CopyOptions(sourceVersionId, aclPolicy, metaDataDirective, kmsKeyId, encryption));
        task.log().info("Copied " + source + " to " + target);
        return Outcome.done();
    }
}
