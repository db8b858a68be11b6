package io.idlewind.engine.work;

import com.fasterxml.jackson.databind.JavaType;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Primitives;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.XCom;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.run.Board.Stretch;
import io.idlewind.engine.run.Run;
import io.idlewind.engine.tries.JavaTypes;
import io.idlewind.engine.tries.XComBag;
import io.idlewind.engine.tries.XComWriter;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One try's XCom. Of other tasks it reads only the tries that the run names, so a cleared value is never seen. */
final class XComs implements XCom {
    private final Toolkit kit;
    private final Run run;
    private final Node self;
    private final int mapIndex;
    private final XComWriter own;
    private final Runnable saving;

    XComs(Toolkit kit, Run run, Node self, int mapIndex, XComWriter own, Runnable saving) {
        this.kit = kit;
        this.run = run;
        this.self = self;
        this.mapIndex = mapIndex;
        this.own = own;
        this.saving = saving;
    }

    @Override
    public void push(String key, @Nullable Object value) {
        own.push(key, value);
    }

    @Override
    public void save() {
        saving.run();
    }

    @Override
    public Optional<Object> pull(String taskId, String key) {
        return Optional.ofNullable(pull(new Query(taskId, key, null, null, null)));
    }

    @Override
    public @Nullable Object pull(Query query) {
        if (query.dagId() != null && !query.dagId().equals(run.key().dagId())) {
            Instant date = run.key().logicalDate();
            List<Run> others = kit.runs().between(query.dagId(), date, date, Integer.MAX_VALUE);
            return others.isEmpty() ? query.fallback() : pull(others.getLast(), query);
        }
        return pull(run, query);
    }

    @Override
    public @Nullable Object convert(@Nullable Object value, Type type) {
        boolean fits = type instanceof Class<?> wanted && wanted.isInstance(value);
        return fits ? value : Json.VALUES.convertValue(value, Json.VALUES.constructType(type));
    }

    @Override
    public <T> Optional<T> pull(String taskId, Class<T> type) {
        return Optional.ofNullable(pull(
                        taskId,
                        RETURN_VALUE,
                        type,
                        type.getClassLoader() == null ? getClass().getClassLoader() : type.getClassLoader()))
                .map(Primitives.wrap(type)::cast);
    }

    /** One task's value as a type, which the type that it was stored with completes. */
    @Nullable
    Object pull(String taskId, String key, Type type, ClassLoader classes) {
        JavaType declared = Json.VALUES.constructType(type);
        boolean isList = run.graph().find(taskId).filter(this::givesList).isPresent();
        Type each = !isList ? declared : declared.containedTypeOrUnknown(0);
        Found found = valuesOf(
                run,
                taskId,
                new Query(taskId, key, null, null, null),
                entry -> entry.read(
                        kit.ports().blobs(), JavaTypes.complete(each, JavaTypes.named(entry.type(), classes))));
        if (!found.isList()) {
            return found.values().getFirst();
        }
        return declared.isTypeOrSuperTypeOf(List.class) ? found.values() : convert(found.values(), type);
    }

    private boolean givesList(Node node) {
        return node.isMapped() && !node.equals(self) && !node.isInStepWith(self);
    }

    /** What one instance of this run has stored under a key. */
    Optional<XComBag.Entry> entry(Node node, int index, String key) {
        return entry(run, node, index, key);
    }

    private @Nullable Object pull(Run from, Query query) {
        if (query.taskIds() == null) {
            return nearest(from, query);
        }
        if (query.taskIds() instanceof Collection<?> ids) {
            List<@Nullable Object> values = new ArrayList<>();
            ids.forEach(id ->
                    values.addAll(valuesOf(from, String.valueOf(id), query).values()));
            return values;
        }
        Found found = valuesOf(from, query.taskIds().toString(), query);
        if (!found.isList()) {
            return found.values().getFirst();
        }
        return found.values().isEmpty() && query.fallback() != null ? query.fallback() : found.values();
    }

    private record Found(boolean isList, List<@Nullable Object> values) {}

    private Found valuesOf(Run known, String taskId, Query query) {
        return valuesOf(known, taskId, query, entry -> entry.read(kit.ports().blobs()));
    }

    private Found valuesOf(Run known, String taskId, Query query, Function<XComBag.Entry, @Nullable Object> reader) {
        Optional<Node> task = known.graph().find(taskId);
        if (task.isEmpty()) {
            return new Found(false, Collections.singletonList(query.fallback()));
        }
        Node node = task.get();
        // Only a task that had not ended when this step began can have moved since.
        Run from = known.board().tally(node).unfinished() > 0 && !node.equals(self)
                ? kit.runs().get(known.key()).orElse(known)
                : known;
        if (query.mapIndexes() instanceof Collection<?> indexes) {
            return new Found(
                    true,
                    indexes.stream()
                            .map(index -> read(entry(from, node, indexOf(index), query.key()), query.fallback()))
                            .toList());
        }
        boolean sameIndex = isOwnRun(from) && (node.equals(self) || node.isInStepWith(self));
        if (query.mapIndexes() == null && node.isMapped() && !sameIndex) {
            return new Found(
                    true,
                    entries(from, from.board().stretches(node), query.key()).stream()
                            .map(reader)
                            .toList());
        }
        int index = query.mapIndexes() != null ? indexOf(query.mapIndexes()) : sameIndex ? mapIndex : TaskRef.UNMAPPED;
        Optional<XComBag.Entry> entry = entry(from, node, index, query.key());
        return new Found(
                false, Collections.singletonList(entry.isPresent() ? reader.apply(entry.get()) : query.fallback()));
    }

    private @Nullable Object nearest(Run from, Query query) {
        Optional<XComBag.Entry> mine = isOwnRun(from) ? own.get(query.key()) : Optional.empty();
        if (mine.isPresent()) {
            return read(mine, null);
        }
        for (Node ancestor : isOwnRun(from) ? self.ancestors() : from.graph().nodes()) {
            Found found = valuesOf(from, ancestor.id(), new Query(null, query.key(), query.mapIndexes(), null, null));
            if (found.values().stream().anyMatch(Objects::nonNull)) {
                return found.isList() ? found.values() : found.values().getFirst();
            }
        }
        return query.fallback();
    }

    private Optional<XComBag.Entry> entry(Run from, Node node, int index, String key) {
        if (isOwnRun(from) && node.equals(self) && index == mapIndex) {
            return own.get(key);
        }
        if (index < TaskRef.UNMAPPED || index >= from.board().width(node)) {
            return Optional.empty();
        }
        return entries(
                        from,
                        List.of(new Stretch(node, index, index + 1, from.board().cell(node, index))),
                        key)
                .stream()
                .findFirst();
    }

    private List<XComBag.Entry> entries(Run from, List<Stretch> tasks, String key) {
        List<TryKey> keys = from.triesOf(
                tasks.stream().filter(task -> task.cell().current()).toList());
        return kit.tries().stream(keys)
                .map(attempt -> XComBag.of(
                                attempt.getValue().value(), kit.ports().blobs())
                        .get(key))
                .filter(Objects::nonNull)
                .toList();
    }

    private @Nullable Object read(Optional<XComBag.Entry> entry, @Nullable Object fallback) {
        return entry.isPresent() ? entry.get().read(kit.ports().blobs()) : fallback;
    }

    private boolean isOwnRun(Run other) {
        return other.key().equals(run.key());
    }

    private static int indexOf(@Nullable Object index) {
        if (index instanceof Integer || index instanceof Long) {
            return Ints.saturatedCast(((Number) index).longValue());
        }
        throw new TaskFailure("map_indexes must be a whole number or a list of them");
    }
}
