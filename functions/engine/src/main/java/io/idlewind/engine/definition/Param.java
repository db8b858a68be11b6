package io.idlewind.engine.definition;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A DAG's parameter.
 *
 * @param required whether it has no default, so that a run's conf must give it
 * @param schema JSON Schema keywords such as {@code type}, {@code enum} and {@code minimum}; empty if anything goes
 */
public record Param(
        @Nullable Object value, boolean required, @Nullable String description, Map<String, Object> schema) {}
