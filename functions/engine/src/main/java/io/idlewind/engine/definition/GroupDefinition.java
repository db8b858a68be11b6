package io.idlewind.engine.definition;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A task group.
 *
 * @param id with its parents' prefixes
 * @param expand as a task's. Every task in the group, at any depth, then has one instance for each combination, and
 *     sees the items as {@code params} of these names. A mapped group holds no other mapping.
 */
public record GroupDefinition(
        String id, @Nullable String parent, @Nullable String tooltip, Map<String, Object> expand) {}
