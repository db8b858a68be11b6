package io.idlewind.engine.load.reference;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.idlewind.api.TriggerRule;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.load.ArgumentKeys;
import io.idlewind.engine.load.KeySpec;
import io.idlewind.engine.load.Keys;
import io.idlewind.engine.operator.Libraries;
import io.idlewind.engine.operator.OperatorType;
import io.idlewind.engine.operator.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * A JSON Schema (draft 7) of DAG files for editors, generated from the operators' declarations. It requires no
 * argument, since any may come from defaults, and allows text anywhere, since text may be a template or {@code $NAME}.
 */
public final class DagSchema {
    private DagSchema() {}

    public static String json(Libraries libraries) {
        ObjectNode schema = object().put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "Idlewind DAG file")
                .put("type", "object");
        schema.putObject("patternProperties").put("^(\\.|x-|task_groups$)", true);
        schema.set("additionalProperties", reference("dag"));
        ObjectNode definitions = schema.putObject("definitions");
        definitions.set("dag", holder(Keys.DAG));
        definitions.set("group", holder(Keys.GROUP));
        definitions.set("settings", keyed(Keys.TASK));
        definitions.set("task", task(libraries.operators()));
        definitions.set("taskKey", taskKey());
        return schema.toPrettyString() + "\n";
    }

    private static ObjectNode holder(Keys keys) {
        ObjectNode holder = keyed(keys).put("additionalProperties", false);
        ObjectNode properties = holder.withObjectProperty("properties");
        Map.of("tasks", "task", "task_groups", "group").forEach((key, member) -> {
            ObjectNode members = properties.withObjectProperty(key);
            members.set("items", reference(member));
            members.set("additionalProperties", reference(member));
        });
        properties.set("default_args", reference("settings"));
        return holder;
    }

    private static ObjectNode task(List<OperatorType> operators) {
        ObjectNode task = keyed(Keys.TASK);
        ArrayNode names = task.withObjectProperty("properties")
                .withObjectProperty("operator")
                .putArray("examples");
        ArrayNode cases = task.putArray("allOf");
        for (OperatorType operator : operators) {
            names.add(operator.javaType().getSimpleName());
            ObjectNode rule = cases.addObject();
            ObjectNode condition = rule.putObject("if");
            condition.putArray("required").add("operator");
            condition
                    .putObject("properties")
                    .putObject("operator")
                    .put("pattern", "(^|\\.)(" + String.join("|", Shapes.namesOf(operator)) + ")$");
            rule.set("then", arguments(operator));
        }
        return task;
    }

    private static ObjectNode arguments(OperatorType operator) {
        ObjectNode arguments = Shapes.isSensor(operator) ? keyed(Keys.SENSOR) : object();
        arguments.put("description", Shapes.docOf(operator));
        ObjectNode properties = arguments.withObjectProperty("properties");
        for (Parameter parameter : operator.parameters()) {
            ObjectNode value = value(Shapes.of(parameter.type()), parameter.doc());
            Shapes.choices(parameter.type())
                    .forEach(choice -> value.withArrayProperty("examples").add(choice));
            ArgumentKeys.of(parameter).forEach(spelling -> properties.set(spelling, value));
        }
        ArrayNode allowed = arguments.putObject("propertyNames").putArray("anyOf");
        allowed.add(reference("taskKey"));
        ArrayNode own = allowed.addObject().putArray("enum").add("operator");
        properties.fieldNames().forEachRemaining(own::add);
        return arguments;
    }

    private static ObjectNode taskKey() {
        ObjectNode taskKey = object();
        ArrayNode names = taskKey.putArray("enum");
        Keys.TASK.all().forEach(key -> key.spellings().forEach(names::add));
        return taskKey;
    }

    private static ObjectNode keyed(Keys keys) {
        ObjectNode keyed = object();
        keyed.putArray("type").add("object").add("null");
        ObjectNode properties = keyed.putObject("properties");
        for (KeySpec key : keys.all()) {
            String doc = key.shape() == KeySpec.Shape.UNSUPPORTED ? "No effect here: " + key.doc() + "." : key.doc();
            key.spellings().forEach(spelling -> properties.set(spelling, value(key.shape(), doc)));
        }
        if (properties.has("trigger_rule")) {
            ArrayNode rules = properties.withObjectProperty("trigger_rule").putArray("examples");
            Arrays.stream(TriggerRule.values()).forEach(rule -> rules.add(rule.toString()));
        }
        return keyed;
    }

    private static ObjectNode value(KeySpec.Shape shape, String doc) {
        List<String> types = switch (shape) {
            case FLAG -> List.of("boolean");
            case WHOLE -> List.of("integer");
            case NUMBER -> List.of("number");
            case DURATION, DATE -> List.of("number", "object");
            case TEXTS -> List.of("array", "number");
            case MAP -> List.of("object");
            default -> List.of();
        };
        ObjectNode value = object().put("description", doc);
        if (!types.isEmpty()) {
            ArrayNode allowed = value.putArray("type");
            types.forEach(allowed::add);
            allowed.add("string").add("null");
        }
        return value;
    }

    private static ObjectNode reference(String definition) {
        return object().put("$ref", "#/definitions/" + definition);
    }

    private static ObjectNode object() {
        return Json.VALUES.createObjectNode();
    }
}
