package io.idlewind.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;
import static software.amazon.awssdk.services.dynamodb.model.ReturnValuesOnConditionCheckFailure.ALL_OLD;

import com.google.common.base.Utf8;
import com.google.common.collect.Lists;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Store;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.GetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;

/** The store on one DynamoDB table. Attribute names are single letters, since they count towards each write's cost. */
final class DynamoStore implements Store {
    private static final String PARTITION = "p";
    private static final String SORT = "s";
    private static final String VERSION = "v";
    private static final String FORMAT = "f";
    private static final String BODY = "b";
    private static final String SHARD = "d";
    private static final String CHECK_AT = "t";

    private static final String DUE_INDEX = "due";

    /** More than fit in the 1 MB of a page. */
    private static final int LONGEST_PAGE = 50_000;

    /** Each shard of the index takes 1,000 writes a second, and costs the tick a query. It may grow, but not shrink. */
    private static final int SHARDS = 4;

    private static final int KEYS_PER_BATCH = 100;
    private static final int PARTITION_BYTES = 2048;
    private static final int SORT_BYTES = 1024;

    private final Clients clients;
    private final String table;

    DynamoStore(Clients clients, String table) {
        this.clients = clients;
        this.table = table;
    }

    @Override
    public Optional<Item> get(Key key) {
        if (!fits(key)) {
            return Optional.empty();
        }
        GetItemResponse found = clients.dynamo()
                .getItem(request -> request.tableName(table).key(encode(key)).consistentRead(true));
        return found.item().isEmpty() ? Optional.empty() : Optional.of(decode(found.item()));
    }

    @Override
    public List<Item> getAll(List<Key> keys) {
        List<Item> found = Collections.synchronizedList(new ArrayList<>());
        List<Map<String, AttributeValue>> encoded =
                keys.stream().filter(DynamoStore::fits).map(DynamoStore::encode).toList();
        Batches.each(
                Lists.partition(encoded, KEYS_PER_BATCH),
                batch -> Batches.complete("read from " + table, batch, left -> getSome(left, found)));
        return found;
    }

    private List<Map<String, AttributeValue>> getSome(List<Map<String, AttributeValue>> keys, List<Item> found) {
        KeysAndAttributes wanted =
                KeysAndAttributes.builder().keys(keys).consistentRead(true).build();
        BatchGetItemResponse reply =
                clients.dynamo().batchGetItem(request -> request.requestItems(Map.of(table, wanted)));
        reply.responses().getOrDefault(table, List.of()).forEach(item -> found.add(decode(item)));
        KeysAndAttributes unprocessed = reply.unprocessedKeys().get(table);
        return unprocessed == null ? List.of() : unprocessed.keys();
    }

    @Override
    public List<Item> query(Range range, int limit) {
        // DynamoDB refuses an empty bound, and bounds that are the wrong way round.
        String from = "".equals(range.from()) ? null : range.from();
        String to = range.to();
        if (to != null
                && (to.isEmpty()
                        || (from != null && Arrays.compareUnsigned(from.getBytes(UTF_8), to.getBytes(UTF_8)) > 0))) {
            return List.of();
        }
        Map<String, AttributeValue> values = new HashMap<>(Map.of(":p", fromS(range.partition())));
        String bounds = "";
        if (from != null) {
            values.put(":from", fromS(from));
            bounds = " AND " + SORT + " >= :from";
        }
        if (to != null) {
            values.put(":to", fromS(to));
            bounds = " AND " + SORT + (from == null ? " <= :to" : " BETWEEN :from AND :to");
        }
        QueryRequest.Builder request = QueryRequest.builder()
                .keyConditionExpression(PARTITION + " = :p" + bounds)
                .expressionAttributeValues(values)
                .scanIndexForward(!range.descending())
                .consistentRead(true);
        return pages(request, limit, DynamoStore::decode);
    }

    @Override
    public boolean put(Item item, long expectedVersion) {
        if (!fits(item.key()) || Utf8.encodedLength(item.body()) > MAX_BODY_BYTES) {
            throw new IllegalArgumentException("the item " + item.key() + " is too large");
        }
        PutItemRequest.Builder request = PutItemRequest.builder()
                .tableName(table)
                .item(encode(item))
                .returnValuesOnConditionCheckFailure(ALL_OLD);
        if (expectedVersion == ABSENT) {
            request.conditionExpression("attribute_not_exists(" + VERSION + ")");
        } else {
            request.conditionExpression(VERSION + " = :v")
                    .expressionAttributeValues(Map.of(":v", number(expectedVersion)));
        }
        try {
            clients.dynamo().putItem(request.build());
            return true;
        } catch (ConditionalCheckFailedException e) {
            boolean ours = number(item.version()).equals(e.item().get(VERSION));
            if (!ours && requireNonNullElse(e.numAttempts(), 1) > 1) {
                throw new IllegalStateException(
                        "a write to " + item.key() + " was repeated and then lost a race, so it may have been stored",
                        e);
            }
            return ours;
        }
    }

    @Override
    public boolean delete(Key key, long expectedVersion) {
        try {
            clients.dynamo()
                    .deleteItem(request -> request.tableName(table)
                            .key(encode(key))
                            .conditionExpression(VERSION + " = :v OR attribute_not_exists(" + VERSION + ")")
                            .expressionAttributeValues(Map.of(":v", number(expectedVersion))));
            return true;
        } catch (ConditionalCheckFailedException _) {
            return false;
        }
    }

    @Override
    public List<Due> due(Instant until) {
        List<Due> due = Collections.synchronizedList(new ArrayList<>());
        Batches.each(IntStream.range(0, SHARDS).boxed().toList(), shard -> {
            QueryRequest.Builder request = QueryRequest.builder()
                    .indexName(DUE_INDEX)
                    .keyConditionExpression(SHARD + " = :d AND " + CHECK_AT + " <= :t")
                    .expressionAttributeValues(Map.of(":d", number(shard), ":t", number(until.toEpochMilli())));
            due.addAll(pages(
                    request,
                    Integer.MAX_VALUE,
                    entry -> new Due(keyOf(entry), Instant.ofEpochMilli(number(entry, CHECK_AT)))));
        });
        return due;
    }

    /** DynamoDB answers a write only once it is durable. */
    @Override
    public void sync() {}

    private <T> List<T> pages(
            QueryRequest.Builder request, int limit, Function<Map<String, AttributeValue>, T> decoder) {
        List<T> found = new ArrayList<>();
        while (found.size() < limit) {
            QueryResponse page = clients.dynamo()
                    .query(request.tableName(table)
                            .limit(Math.min(limit - found.size(), LONGEST_PAGE))
                            .build());
            page.items().forEach(item -> found.add(decoder.apply(item)));
            if (page.lastEvaluatedKey().isEmpty()) {
                break;
            }
            request.exclusiveStartKey(page.lastEvaluatedKey());
        }
        return found;
    }

    /** DynamoDB answers a look-up of an impossible key with an error, where callers expect "no such item". */
    private static boolean fits(Key key) {
        return key.partition().getBytes(UTF_8).length <= PARTITION_BYTES
                && key.sort().getBytes(UTF_8).length <= SORT_BYTES;
    }

    private static Map<String, AttributeValue> encode(Key key) {
        return Map.of(PARTITION, fromS(key.partition()), SORT, fromS(key.sort()));
    }

    private static Map<String, AttributeValue> encode(Item item) {
        Map<String, AttributeValue> attributes = new HashMap<>(encode(item.key()));
        attributes.put(VERSION, number(item.version()));
        attributes.put(FORMAT, number(item.format()));
        attributes.put(BODY, fromS(item.body()));
        if (item.checkAt() != null) {
            int hash = item.key().partition().hashCode() ^ item.key().sort().hashCode();
            attributes.put(SHARD, number(Math.floorMod(hash, SHARDS)));
            attributes.put(CHECK_AT, number(item.checkAt().toEpochMilli()));
        }
        return attributes;
    }

    private static Item decode(Map<String, AttributeValue> item) {
        return new Item(
                keyOf(item),
                number(item, VERSION),
                (int) number(item, FORMAT),
                text(item, BODY),
                item.containsKey(CHECK_AT) ? Instant.ofEpochMilli(number(item, CHECK_AT)) : null);
    }

    private static Key keyOf(Map<String, AttributeValue> item) {
        return new Key(text(item, PARTITION), text(item, SORT));
    }

    private static String text(Map<String, AttributeValue> item, String name) {
        return requireNonNull(item.get(name), name).s();
    }

    private static long number(Map<String, AttributeValue> item, String name) {
        return Long.parseLong(requireNonNull(item.get(name), name).n());
    }

    private static AttributeValue number(long value) {
        return fromN(Long.toString(value));
    }
}
