package io.idlewind.engine.graph;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a task is mapped over. It has one instance for each combination of the inputs' items, the last varying fastest.
 *
 * @param group the mapped group that the inputs belong to; null if they are the task's own
 */
public record Expansion(@Nullable String group, List<Input> inputs) {
    /** A named list: an XCom of {@code source}, or else the literal {@code items}. */
    public record Input(
            String name, List<?> items, @Nullable Node source, String key) {}

    /** The items of a list, or the pairs of a map; empty if the value is neither. */
    public static Optional<List<?>> itemsOf(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return Optional.of(map.entrySet().stream()
                    .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                    .toList());
        }
        return value instanceof List<?> list ? Optional.of(list) : Optional.empty();
    }

    public List<Node> sources() {
        return inputs.stream().map(Input::source).filter(Objects::nonNull).toList();
    }
}
