package io.idlewind.operators.s3;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.api.hook.S3Hook;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.core.Wildcard;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("Returns the keys of the objects in a bucket.")
public record S3ListOperator(
        @Doc("The bucket.") @Templated String bucket,

        @Doc("What the keys start with.") @Default("") @Templated
        String prefix,

        @Doc("Leaves out keys that have this after the prefix, so / lists one folder.") @Default("") @Templated
        String delimiter,

        @Doc("Whether a prefix with * in it is a pattern for whole keys.") @Default("false")
        boolean applyWildcard,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<List<String>>, AwsOperator {

    @Override
    public Outcome<List<String>> run(TaskContext task) {
        boolean wild = applyWildcard && prefix.contains("*");
        List<String> keys = new S3Session(task, this)
                .list(new S3Location(bucket, wild ? Wildcard.prefix(prefix) : prefix), delimiter)
                .map(S3Hook.Entry::key)
                .filter(wild ? Wildcard.matcher(prefix) : _ -> true)
                .toList();
        task.log().info("Found " + keys.size() + " objects under " + new S3Location(bucket, prefix));
        return Outcome.success(keys);
    }
}
