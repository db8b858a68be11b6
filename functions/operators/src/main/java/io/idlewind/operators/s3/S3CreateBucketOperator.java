package io.idlewind.operators.s3;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import org.jspecify.annotations.Nullable;

@Doc("Creates a bucket, unless it exists.")
public record S3CreateBucketOperator(
        @Doc("The bucket.") @Templated String bucketName,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<Void>, AwsOperator {

    @Override
    public Outcome<Void> run(TaskContext task) {
        S3Session s3 = new S3Session(task, this);
        if (s3.hasBucket(bucketName)) {
            task.log().info("The bucket " + bucketName + " already exists");
        } else {
            s3.createBucket(bucketName);
            task.log().info("Created the bucket " + bucketName);
        }
        return Outcome.done();
    }
}
