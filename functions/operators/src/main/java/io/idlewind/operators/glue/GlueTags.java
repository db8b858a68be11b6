package io.idlewind.operators.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.idlewind.api.TaskContext;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Service;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Glue takes tags when it creates a resource, but not when it updates one. */
final class GlueTags {
    private GlueTags() {}

    /** The resource is the end of its ARN, such as {@code job/nightly}. */
    static void apply(TaskContext task, AwsOperator operator, String resource, @Nullable Object tags) {
        if (tags == null) {
            return;
        }
        AwsApi glue = Service.GLUE.open(task, operator);
        JsonNode caller = Service.STS.open(task, operator).call("GetCallerIdentity", Args.of(Map.of()));
        String partition =
                Splitter.on(':').splitToList(caller.path("Arn").asText()).get(1);
        String arn = String.join(
                ":",
                "arn",
                partition,
                "glue",
                glue.region(),
                caller.path("Account").asText(),
                resource);
        glue.call("TagResource", Args.of("ResourceArn", arn).and("TagsToAdd", tags));
    }
}
