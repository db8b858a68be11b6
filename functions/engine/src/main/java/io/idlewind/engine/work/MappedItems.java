package io.idlewind.engine.work;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.idlewind.api.TaskFailure;
import io.idlewind.engine.common.Values;
import io.idlewind.engine.graph.Expansion;
import io.idlewind.engine.graph.Node;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.operator.Conversions;
import io.idlewind.engine.port.Blobs;
import io.idlewind.engine.run.Board;
import io.idlewind.engine.run.Phase;
import io.idlewind.engine.tries.XComBag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Picks a mapped instance's own item from each of the lists that its task or group is mapped over. */
record MappedItems(Board board, XComs xcom, Blobs blobs, UnaryOperator<String> withSecrets) {
    /** Every instance of a mapped task takes one item of the same list, which is worth reading only once. */
    private static final Cache<XComBag.Entry, List<?>> LISTS =
            CacheBuilder.newBuilder().maximumSize(16).softValues().build();

    /** An item as plain JSON, and the stored type of the whole list or, if it stood {@code alone}, of itself. */
    record Item(@Nullable Object value, @Nullable String type, boolean alone) {}

    /** By the inputs' names. In a cross product the last input varies fastest. */
    Map<String, Item> of(Node node, int mapIndex) {
        List<Expansion.Input> inputs = mapIndex == TaskRef.UNMAPPED
                ? List.of()
                : node.expansion().orElseThrow().inputs();
        int[] positions = new int[inputs.size()];
        int rest = mapIndex;
        for (int i = inputs.size() - 1; i >= 0; i--) {
            int length = board.length(inputs.get(i)).orElse(0);
            if (length == 0 || (i == 0 && rest >= length)) {
                throw stale(inputs.get(i));
            }
            positions[i] = rest % length;
            rest /= length;
        }
        Map<String, Item> picked = new LinkedHashMap<>();
        for (int i = 0; i < positions.length; i++) {
            picked.put(inputs.get(i).name(), pick(inputs.get(i), positions[i]));
        }
        return picked;
    }

    private Item pick(Expansion.Input input, int position) {
        Node source = input.source();
        if (source == null) {
            return new Item(Values.mapText(input.items().get(position), withSecrets::apply), null, true);
        }
        Optional<Item> item = source.isMapped()
                ? resultOfInstance(source, input.key(), position)
                : inList(source, input.key(), position);
        return item.orElseThrow(() -> stale(input));
    }

    /** Only the instances that succeeded are counted. */
    private Optional<Item> resultOfInstance(Node source, String key, int position) {
        int rest = position;
        for (Board.Stretch stretch : board.stretches(source)) {
            int succeeded = stretch.cell().phase() == Phase.SUCCESS ? stretch.size() : 0;
            if (rest < succeeded) {
                return Optional.of(xcom.entry(source, stretch.from() + rest, key)
                        .map(entry -> new Item(entry.read(blobs), entry.type(), true))
                        .orElse(new Item(null, null, true)));
            }
            rest -= succeeded;
        }
        return Optional.empty();
    }

    private Optional<Item> inList(Node source, String key, int position) {
        return xcom.entry(source, TaskRef.UNMAPPED, key).flatMap(entry -> {
            List<?> items = LISTS.getIfPresent(entry);
            if (items == null) {
                items = Expansion.itemsOf(entry.read(blobs)).orElse(List.of());
                LISTS.put(entry, items);
            }
            return position < items.size()
                    ? Optional.of(new Item(Conversions.plain(items.get(position)), entry.type(), false))
                    : Optional.empty();
        });
    }

    private static TaskFailure stale(Expansion.Input input) {
        return new TaskFailure("'" + input.source()
                + "' no longer gives the items that this task was mapped over; clear the whole task");
    }
}
