package io.idlewind.operators.s3;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.api.hook.S3Hook;
import io.idlewind.operators.aws.AwsOperator;
import org.jspecify.annotations.Nullable;

@Doc("Deletes a bucket, if it exists.")
public record S3DeleteBucketOperator(
        @Doc("The bucket.") @Templated String bucketName,

        @Doc("Whether to delete its objects first. Their older versions are left, and then keep the bucket.")
        @Default("false")
        boolean forceDelete,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<Void>, AwsOperator {

    @Override
    public Outcome<Void> run(TaskContext task) {
        S3Session s3 = new S3Session(task, this);
        if (!s3.hasBucket(bucketName)) {
            task.log().info("There is no bucket " + bucketName);
            return Outcome.done();
        }
        if (forceDelete) {
            s3.delete(bucketName, s3.list(bucketName, "").map(S3Hook.Entry::key).toList());
        }
        s3.deleteBucket(bucketName);
        task.log().info("Deleted the bucket " + bucketName);
        return Outcome.done();
    }
}
