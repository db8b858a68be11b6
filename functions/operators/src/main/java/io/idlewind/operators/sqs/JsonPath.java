package io.idlewind.operators.sqs;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The part of JSONPath that names places: fields, indexes and {@code *}. */
record JsonPath(List<Function<JsonNode, Stream<JsonNode>>> steps) {
    private static final Pattern STEP = Pattern.compile(
            "\\G(?:(?:^|\\.)(?<name>[\\w@-]+)|\\.?\\[?(?<quote>['\"])(?<quoted>.*?)\\k<quote>]?|\\.?\\[(?<index>\\d{1,9})]|\\.?\\[\\*]|(?:^|\\.)\\*)");

    static JsonPath parse(String text) {
        String path = text.strip().replaceFirst("^\\$", "");
        List<Function<JsonNode, Stream<JsonNode>>> steps = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        int end = 0;
        for (; step.find(); end = step.end()) {
            String name = step.group("name") != null ? step.group("name") : step.group("quoted");
            String index = step.group("index");
            steps.add(node -> name != null
                    ? Stream.ofNullable(node.get(name))
                    : index != null ? Stream.ofNullable(node.get(Integer.parseInt(index))) : node.valueStream());
        }
        if (end != path.length()) {
            throw new IllegalArgumentException(
                    "message_filtering_config may hold only names, [index] and [*], as in Records[*].eventName");
        }
        return new JsonPath(steps);
    }

    Stream<JsonNode> find(JsonNode document) {
        Stream<JsonNode> found = Stream.of(document);
        for (Function<JsonNode, Stream<JsonNode>> step : steps) {
            found = found.flatMap(step);
        }
        return found;
    }
}
