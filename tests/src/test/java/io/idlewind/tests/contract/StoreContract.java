package io.idlewind.tests.contract;

import static io.idlewind.engine.port.Store.ABSENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.engine.common.Key;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.port.Store.Range;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every {@link Store} must do. */
public abstract class StoreContract {
    private static final Instant NOON = Instant.parse("2024-03-15T12:00:00Z");
    private static final int ALL = Integer.MAX_VALUE;

    // Unique, so that the tests of a class can share a store.
    private final String partition = "contract/" + UUID.randomUUID();
    private final Key key = new Key(partition, "item");
    private Store store;

    /** Called before each test. The store need not be empty. */
    protected abstract Store store();

    @BeforeEach
    void openStore() {
        store = store();
    }

    @Test
    void givesBackExactlyWhatWasPut() {
        Item item = new Item(key, Long.MIN_VALUE + 1, 7, "{\"a\": \"é 🌬 ' \\\" \n\"}", NOON.plusMillis(1));

        assertThat(store.get(key)).isEmpty();
        assertThat(store.put(item, ABSENT)).isTrue();
        store.sync();
        assertThat(store.get(key)).contains(item);
    }

    @Test
    void writesOnlyOverTheExpectedVersion() {
        assertThat(store.put(version(1), 9)).isFalse();
        assertThat(store.put(version(Long.MAX_VALUE), ABSENT)).isTrue();
        assertThat(store.put(version(3), ABSENT)).isFalse();
        assertThat(store.put(version(3), Long.MAX_VALUE - 1)).isFalse();
        assertThat(store.get(key)).contains(version(Long.MAX_VALUE));
        assertThat(store.put(version(3), Long.MAX_VALUE)).isTrue();
        assertThat(store.get(key)).contains(version(3));
    }

    @Test
    void aRepeatedWriteRecognisesItsOwnSuccess() {
        store.put(version(1), ABSENT);
        assertThat(store.put(version(1), ABSENT)).isTrue();
        store.put(version(2), 1);
        assertThat(store.put(version(2), 1)).isTrue();
        assertThat(store.put(version(1), ABSENT)).isFalse();
    }

    @Test
    void exactlyOneOfManyRacingWritesWins() {
        long expected = ABSENT;
        for (int round = 1; round <= 3; round++) {
            long over = expected;
            List<CompletableFuture<Long>> racers = LongStream.range(round * 10L, round * 10L + 6)
                    .mapToObj(version -> CompletableFuture.supplyAsync(
                            () -> store.put(version(version), over) ? version : ABSENT,
                            race -> new Thread(race).start()))
                    .toList();
            List<Long> winners = racers.stream()
                    .map(CompletableFuture::join)
                    .filter(won -> won != ABSENT)
                    .toList();

            expected = store.get(key).orElseThrow().version();
            assertThat(winners).containsExactly(expected);
        }
    }

    @Test
    void deletesOnlyTheExpectedVersion() {
        store.put(version(1), ABSENT);

        assertThat(store.delete(key, 2)).isFalse();
        assertThat(store.get(key)).isPresent();
        assertThat(store.delete(key, 1)).isTrue();
        assertThat(store.delete(key, 1)).isTrue();
        assertThat(store.get(key)).isEmpty();
        assertThat(store.put(version(3), ABSENT)).isTrue();
    }

    @Test
    void getsAnyNumberOfKeysAndLeavesOutTheMissing() {
        List<Key> keys = IntStream.range(0, 1200)
                .mapToObj(i -> new Key(partition + i % 3, "k" + i))
                .toList();
        List<Item> stored = IntStream.of(0, 99, 100, 101, 1199)
                .mapToObj(i -> new Item(keys.get(i), 1, 1, "body " + i, null))
                .toList();
        stored.forEach(item -> store.put(item, ABSENT));

        assertThat(store.getAll(keys)).containsExactlyInAnyOrderElementsOf(stored);
        assertThat(store.getAll(List.of())).isEmpty();
    }

    @Test
    void findsNothingUnderAnOverlongKey() {
        Key overlong = new Key(partition, "x".repeat(5000));

        assertThat(store.get(overlong)).isEmpty();
        assertThat(store.getAll(List.of(overlong))).isEmpty();
    }

    @Test
    void queriesBetweenInclusiveBoundsInEitherDirection() {
        fill("d", "b", "a", "c");
        store.put(new Item(new Key(partition + "x", "b"), 1, 1, "", null), ABSENT);

        assertThat(sorts(Range.all(partition), ALL)).containsExactly("a", "b", "c", "d");
        assertThat(sorts(Range.all(partition).reversed(), 3)).containsExactly("d", "c", "b");
        assertThat(sorts(new Range(partition, "b", "c", false), ALL)).containsExactly("b", "c");
        assertThat(sorts(new Range(partition, "b", "b", true), ALL)).containsExactly("b");
        assertThat(sorts(new Range(partition, "bb", null, false), 1)).containsExactly("c");
        assertThat(sorts(new Range(partition, null, "b", true), ALL)).containsExactly("b", "a");
        assertThat(sorts(new Range(partition, "c", "b", false), ALL)).isEmpty();
        assertThat(sorts(new Range(partition, null, "", false), ALL)).isEmpty();
        assertThat(sorts(Range.all(partition), 0)).isEmpty();
        assertThat(sorts(Range.all(partition + "none"), ALL)).isEmpty();
    }

    @Test
    void ordersByUtf8BytesAndTakesAPrefixLiterally() {
        fill("a🌬", "aＡ", "a%", "a_", "a", "B", "b");

        assertThat(sorts(Range.prefixed(partition, ""), ALL)).containsExactly("B", "a", "a%", "a_", "aＡ", "a🌬", "b");
        assertThat(sorts(Range.prefixed(partition, "a"), ALL)).containsExactly("a", "a%", "a_", "aＡ", "a🌬");
        assertThat(sorts(Range.prefixed(partition, "a%"), ALL)).containsExactly("a%");
    }

    @Test
    void holdsBodiesUpToTheLimitAndQueriesPastAPageOfThem() {
        String largest = "x".repeat(Store.MAX_BODY_BYTES);
        List<String> sorts = List.of("a", "b", "c", "d", "e");
        sorts.forEach(sort -> store.put(new Item(new Key(partition, sort), 1, 1, largest, null), ABSENT));

        assertThat(sorts(Range.all(partition), ALL)).isEqualTo(sorts);
        assertThat(sorts(Range.all(partition).reversed(), 4)).containsExactly("e", "d", "c", "b");
        assertThatThrownBy(() -> store.put(new Item(key, 1, 1, "é".repeat(Store.MAX_BODY_BYTES / 2 + 1), null), ABSENT))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void listsWhatIsDueToTheMillisecond() {
        List<Store.Due> entries = IntStream.range(0, 20)
                .mapToObj(i -> new Store.Due(new Key(partition, "k" + i), NOON.plusMillis(i)))
                .toList();
        entries.forEach(due -> store.put(new Item(due.key(), 1, 1, "", due.checkAt()), ABSENT));
        store.put(version(1), ABSENT);

        assertThat(due(NOON.minusMillis(1))).isEmpty();
        assertThat(due(NOON.plusMillis(15).plusNanos(999_000)))
                .containsExactlyInAnyOrderElementsOf(entries.subList(0, 16));
    }

    @Test
    void theDueIndexFollowsChangesAndDeletions() {
        Instant later = NOON.plusSeconds(60);
        store.put(new Item(key, 1, 1, "", NOON), ABSENT);
        store.put(new Item(key, 2, 1, "", later), 1);
        assertThat(due(later)).containsExactly(new Store.Due(key, later));

        store.put(new Item(key, 3, 1, "", null), 2);
        assertThat(due(later)).isEmpty();

        store.put(new Item(key, 4, 1, "", NOON), 3);
        store.delete(key, 4);
        assertThat(due(later)).isEmpty();
    }

    private Item version(long version) {
        return new Item(key, version, 1, "version " + version, null);
    }

    private void fill(String... sorts) {
        for (String sort : sorts) {
            store.put(new Item(new Key(partition, sort), 1, 1, sort, null), ABSENT);
        }
    }

    private List<String> sorts(Range range, int limit) {
        return store.query(range, limit).stream().map(item -> item.key().sort()).toList();
    }

    private List<Store.Due> due(Instant until) {
        return store.due(until).stream()
                .filter(due -> due.key().partition().equals(partition))
                .toList();
    }
}
