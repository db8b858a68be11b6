package io.idlewind.api.dag;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A DAG, group or task while it is being built: its keys as YAML would have them, and its place among the rest. */
final class Member {
    final String name;
    final @Nullable Member parent;
    final Written place = Written.here(null);
    final Map<String, Written> keys = new LinkedHashMap<>();
    final Map<String, Map<String, Written>> sections = new LinkedHashMap<>();
    final Map<Member, Written> dependencies = new LinkedHashMap<>();
    final List<Member> tasks = new ArrayList<>();
    final List<Member> groups = new ArrayList<>();

    @Nullable
    Body body;

    private boolean built;

    Member(String name, @Nullable Member parent) {
        this.name = requireNonNull(name, "an id is null");
        this.parent = parent;
        requireOpen();
    }

    /** With the prefixes of its groups. */
    String id() {
        if (parent == null || parent.parent == null) {
            return name;
        }
        Written prefix = parent.keys.get("prefix_group_id");
        return prefix != null && Objects.equals(prefix.value(), false) ? name : parent.id() + "." + name;
    }

    void set(String key, @Nullable Object value) {
        requireOpen();
        keys.put(key, Written.here(value));
    }

    /** Sets one entry of a map, such as {@code default_args}. */
    void set(String section, String key, @Nullable Object value) {
        requireOpen();
        sections.computeIfAbsent(section, _ -> new LinkedHashMap<>()).put(key, Written.here(value));
    }

    /** Adds to a list, such as {@code on_failure_callback}. */
    void append(String key, Object item) {
        List<Object> items = new ArrayList<>();
        Object earlier = keys.containsKey(key) ? keys.get(key).value() : null;
        if (earlier != null) {
            items.addAll(earlier instanceof Collection<?> several ? several : List.of(earlier));
        }
        items.add(item);
        set(key, items);
    }

    void dependOn(Member earlier) {
        requireOpen();
        requireSameDag(earlier);
        dependencies.computeIfAbsent(earlier, Written::here);
    }

    void requireSameDag(Member other) {
        if (!other.dag().equals(dag())) {
            throw new IllegalArgumentException("'" + other.id() + "' belongs to the DAG '" + other.dag().name
                    + "'; join two DAGs with an asset, a TriggerDagRunOperator or an ExternalTaskSensor");
        }
    }

    /** The group around this task that runs once for each item of a list. */
    Optional<Member> mappedGroup() {
        if (parent == null) {
            return Optional.empty();
        }
        return parent.isMapped() ? Optional.of(parent) : parent.mappedGroup();
    }

    boolean isMapped() {
        return sections.containsKey("expand") || keys.containsKey("expand");
    }

    /** Every task in it, at any depth. */
    Stream<Member> allTasks() {
        return Stream.concat(tasks.stream(), groups.stream().flatMap(Member::allTasks));
    }

    void markBuilt() {
        built = true;
    }

    private Member dag() {
        return parent == null ? this : parent.dag();
    }

    private void requireOpen() {
        if (dag().built) {
            throw new IllegalStateException("the DAG '" + dag().name + "' is already built; call build() last");
        }
    }
}
