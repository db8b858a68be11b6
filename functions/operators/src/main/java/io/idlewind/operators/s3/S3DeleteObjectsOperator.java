package io.idlewind.operators.s3;

import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.api.hook.S3Hook;
import io.idlewind.operators.aws.AwsOperator;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Deletes the objects that it names, or those under a prefix or between two times.")
public record S3DeleteObjectsOperator(
        @Doc("The bucket.") @Templated String bucket,
        @Doc("One key or several.") @Templated @Nullable List<String> keys,

        @Doc("Deletes the objects whose keys start with this.") @Templated @Nullable
        Code prefix,

        @Doc("Only those last changed at or after this time.") @Templated @Nullable
        Instant fromDatetime,

        @Doc("Only those last changed at or before this time.") @Templated @Nullable
        Instant toDatetime,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<Void>, AwsOperator {

    public S3DeleteObjectsOperator {
        if ((keys == null) == (prefix == null && fromDatetime == null && toDatetime == null)) {
            throw new IllegalArgumentException("give either keys, or any of prefix, from_datetime and to_datetime");
        }
    }

    @Override
    public Outcome<Void> run(TaskContext task) {
        if (prefix != null
                && prefix.text().isEmpty()
                && prefix.pieces().stream().anyMatch(Code.Piece::data)) {
            return Outcome.failed("prefix is a value from conf, XCom or an event that is empty, which would match every"
                    + " object in " + bucket + "; write `| safe` after it if that is meant");
        }
        S3Session s3 = new S3Session(task, this);
        List<String> doomed = keys != null
                ? keys.stream().filter(key -> !key.isEmpty()).toList()
                : s3.list(bucket, prefix == null ? "" : prefix.text())
                        .filter(object ->
                                fromDatetime == null || !object.lastModified().isBefore(fromDatetime))
                        .filter(object ->
                                toDatetime == null || !object.lastModified().isAfter(toDatetime))
                        .map(S3Hook.Entry::key)
                        .toList();
        s3.delete(bucket, doomed);
        task.log().info("Deleted " + doomed.size() + " keys from " + bucket);
        return Outcome.done();
    }
}
