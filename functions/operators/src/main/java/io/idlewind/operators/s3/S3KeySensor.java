package io.idlewind.operators.s3;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.call.Invocation;
import io.idlewind.operators.core.Wildcard;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("Waits until every one of some keys, or a match for every one of some patterns, is in S3.")
public record S3KeySensor(
        @Doc("One key or several: each an s3:// URL, or a key in bucket_name.") @Templated
        List<String> bucketKey,

        @Doc("The bucket, unless the keys are URLs.") @Templated @Nullable
        String bucketName,

        @Doc("Whether the keys are patterns with *, ? and [...]. A * also matches slashes.") @Default("false")
        boolean wildcardMatch,

        @Doc("Whether the keys are regular expressions, matched from a key's start.") @Default("false")
        boolean useRegex,

        @Doc("Gets the list of the objects found for a key, and says whether they will do.") @Nullable
        FunctionRef checkFn,

        @Doc("What check_fn is told of each object, by S3's names for it; * for everything.")
        @Default("[\"Size\", \"Key\"]")
        List<String> metadataKeys,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Sensor<Object>, AwsOperator {

    @Override
    public Outcome<Object> run(TaskContext task) throws Exception {
        S3Session s3 = new S3Session(task, this);
        for (String key : bucketKey) {
            S3Location wanted = S3Location.of(bucketName, key, "bucket_name", "bucket_key");
            task.log().info("Looking for " + wanted);
            Outcome<Object> outcome = check(task, s3, wanted);
            if (!(outcome instanceof Outcome.Success)) {
                return outcome;
            }
        }
        return Outcome.done();
    }

    private Outcome<Object> check(TaskContext task, S3Session s3, S3Location wanted) throws Exception {
        if (checkFn == null) {
            return find(s3, wanted).findAny().isPresent() ? Outcome.done() : Outcome.notYet();
        }
        List<Map<String, @Nullable Object>> files = find(s3, wanted)
                .map(found -> metadata(s3, wanted.bucket(), found))
                .toList();
        return files.isEmpty()
                ? Outcome.notYet()
                : new Invocation(checkFn, List.of(files), Map.of(), Map.of(), false).asSensor(task);
    }

    private Stream<Map<String, Object>> find(S3Session s3, S3Location wanted) {
        String key = wanted.key();
        if (wildcardMatch) {
            return s3.describeAll(new S3Location(wanted.bucket(), Wildcard.prefix(key)), Wildcard.matcher(key));
        }
        if (useRegex) {
            Pattern pattern = Pattern.compile(key.replaceAll("\\(\\?P<\\w+>", "("));
            return s3.describeAll(
                    new S3Location(wanted.bucket(), ""),
                    name -> pattern.matcher(name).lookingAt());
        }
        return s3.describe(wanted).stream().map(head -> {
            head.put("Key", key);
            head.put("Size", head.get("ContentLength"));
            return head;
        });
    }

    private Map<String, @Nullable Object> metadata(S3Session s3, String bucket, Map<String, Object> found) {
        List<String> names = metadataKeys.isEmpty() ? List.of("Size", "Key") : metadataKeys;
        Map<String, @Nullable Object> known = new LinkedHashMap<>(found);
        if ((wildcardMatch || useRegex) && !found.keySet().containsAll(names)) {
            s3.describe(new S3Location(bucket, String.valueOf(found.get("Key"))))
                    .ifPresent(known::putAll);
        }
        if (!names.contains("*")) {
            known.keySet().retainAll(names);
            names.forEach(name -> known.putIfAbsent(name, null));
        }
        return known;
    }
}
