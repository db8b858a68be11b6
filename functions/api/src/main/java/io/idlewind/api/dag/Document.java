package io.idlewind.api.dag;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.TaskContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A built DAG as maps and lists, in the shape of a YAML file, for the loader. Pipelines do not use it. */
public final class Document {
    private final List<Work.Action<TaskContext>> callbacks = new ArrayList<>();
    private final List<Written> faults = new ArrayList<>();
    private final Written root;

    Document(Member dag) {
        root = dag.place.with(keysOf(dag));
    }

    public static Document of(Dag dag) {
        return dag.document();
    }

    public Written root() {
        return root;
    }

    List<Work.Action<TaskContext>> callbacks() {
        return callbacks;
    }

    /** What is wrong with the DAG that YAML could not have said: a message at each place. */
    public List<Written> faults() {
        return List.copyOf(faults);
    }

    private Map<String, Object> keysOf(Member member) {
        Map<String, Object> keys = new LinkedHashMap<>();
        member.keys.forEach((key, value) -> keys.put(key, written(value, member)));
        member.sections.forEach((name, entries) -> {
            Map<Object, @Nullable Object> section = new LinkedHashMap<>();
            if (keys.get(name) instanceof Written whole && whole.value() instanceof Map<?, ?> given) {
                section.putAll(given);
            }
            entries.forEach((key, value) -> section.put(key, written(value, member)));
            keys.put(name, entries.values().iterator().next().with(section));
        });
        if (member.body != null) {
            member.body.inputs().forEach(input -> check(member.place, () -> input.check(member)));
        }
        // From the top, since a bare name would mean the nearest task that has it.
        add(
                keys,
                "dependencies",
                member.dependencies.values().stream()
                        .map(edge -> edge.with("/" + ((Member) requireNonNull(edge.value())).id()))
                        .toList());
        add(keys, "tasks", named(member.tasks, "task_id"));
        add(keys, "task_groups", named(member.groups, "group_name"));
        return keys;
    }

    private void add(Map<String, Object> keys, String key, List<Written> items) {
        if (!items.isEmpty() && keys.put(key, items.getFirst().with(items)) instanceof Written replaced) {
            faults.add(replaced.with(key + " is given both as a key and by the builder's methods; use the methods"));
        }
    }

    private List<Written> named(List<Member> members, String nameKey) {
        List<Written> named = new ArrayList<>();
        for (Member member : members) {
            Map<String, Object> keys = keysOf(member);
            keys.put(nameKey, member.name);
            named.add(member.place.with(keys));
        }
        return named;
    }

    private Written written(Written given, Member owner) {
        return given.with(plain(given.value(), owner, given));
    }

    private @Nullable Object plain(@Nullable Object value, Member owner, Written place) {
        return switch (value) {
            case Input<?> input -> {
                List<Object> standing = new ArrayList<>();
                check(place, () -> {
                    standing.add(input.inDocument());
                    input.check(owner);
                });
                yield standing.isEmpty() ? List.of() : plain(standing.getFirst(), owner, place);
            }
            case Callback callback -> {
                Map<String, @Nullable Object> keys = new LinkedHashMap<>(callback.keys);
                if (callback.lambda != null) {
                    keys.put("number", callbacks.size());
                    callbacks.add(callback.lambda);
                }
                yield plain(keys, owner, place);
            }
            case Written.Data(Object data) -> new Written.Data(requireNonNull(plain(data, owner, place)));
            case Map<?, ?> map -> {
                Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
                inStableOrder(map.keySet()).forEach(key -> copy.put(key, plain(map.get(key), owner, place)));
                yield copy;
            }
            case Collection<?> items ->
                inStableOrder(items).map(item -> plain(item, owner, place)).toList();
            case null, default -> value;
        };
    }

    /** Map.of and Set.of change their order from one process to the next, and a definition must not. */
    static Stream<?> inStableOrder(Collection<?> items) {
        return items.spliterator().hasCharacteristics(Spliterator.ORDERED)
                ? items.stream()
                : items.stream().sorted(Comparator.comparing(String::valueOf));
    }

    private void check(Written place, Runnable check) {
        try {
            check.run();
        } catch (IllegalArgumentException e) {
            faults.add(place.with(e.getMessage()));
        }
    }
}
