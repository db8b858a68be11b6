package io.idlewind.operators.dynamodb;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.Service;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Doc("Waits until an attribute of a DynamoDB item has one of some values.")
public record DynamoDBValueSensor(
        @Doc("The table.") @Templated String tableName,
        @Doc("The partition key's name.") @Templated String partitionKeyName,

        @Doc("Its value: text or a number, as the key is.") @Templated
        Object partitionKeyValue,

        @Doc("The attribute to watch.") @Templated String attributeName,

        @Doc("The value to wait for, or a list of them.") @Templated
        List<Object> attributeValue,

        @Doc("The sort key's name, if the table has one.") @Templated @Nullable
        String sortKeyName,

        @Doc("Its value.") @Templated @Nullable Object sortKeyValue,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Sensor<Void>, AwsOperator {
    public DynamoDBValueSensor {
        if ((sortKeyName == null) != (sortKeyValue == null)) {
            throw new IllegalArgumentException("give both sort_key_name and sort_key_value, or neither");
        }
    }

    @Override
    public Outcome<Void> run(TaskContext task) {
        Args key = Args.of(partitionKeyName, typed(partitionKeyValue));
        if (sortKeyName != null && sortKeyValue != null) {
            key.and(sortKeyName, typed(sortKeyValue));
        }
        Optional<JsonNode> reply = Service.DYNAMODB
                .open(task, this)
                .callIfFound(
                        "GetItem",
                        Args.of("TableName", tableName).and("Key", key).and("ConsistentRead", true));
        if (reply.isEmpty()) {
            task.log().info("There is no table " + tableName + " yet");
            return Outcome.notYet();
        }
        JsonNode found = reply.get().path("Item").path(attributeName);
        return attributeValue.stream().anyMatch(wanted -> matches(found, String.valueOf(Args.plain(wanted))))
                ? Outcome.done()
                : Outcome.notYet();
    }

    private static Args typed(Object value) {
        return Args.of(value instanceof Number ? "N" : "S", value);
    }

    /** A template gives text, so text may stand for a number or a truth value. */
    private static boolean matches(JsonNode found, String wanted) {
        if (found.has("N")) {
            return wanted.matches("-?\\d+(\\.\\d+)?([eE][+-]?\\d{1,3})?")
                    && new BigDecimal(found.path("N").asText()).compareTo(new BigDecimal(wanted)) == 0;
        }
        return found.has("BOOL")
                ? found.path("BOOL").asText().equalsIgnoreCase(wanted)
                : wanted.equals(found.path("S").textValue());
    }
}
