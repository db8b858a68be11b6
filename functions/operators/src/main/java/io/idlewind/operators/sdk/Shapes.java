package io.idlewind.operators.sdk;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Times;
import io.idlewind.operators.http.JsonValues;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.SdkField;
import software.amazon.awssdk.core.SdkPojo;
import software.amazon.awssdk.core.document.Document;
import software.amazon.awssdk.core.protocol.MarshallingType;
import software.amazon.awssdk.core.traits.ListTrait;
import software.amazon.awssdk.core.traits.MapTrait;
import software.amazon.awssdk.core.util.SdkAutoConstructList;
import software.amazon.awssdk.core.util.SdkAutoConstructMap;
import software.amazon.awssdk.utils.builder.Buildable;

/** Converts between plain values and the SDK's requests and responses, by the SDK's own description of their fields. */
final class Shapes {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private Shapes() {}

    /**
     * Fills a builder and builds it.
     *
     * @param path where the value stands, for errors, which never repeat a value since it may be a secret
     */
    static Object build(SdkPojo builder, Object value, String path) {
        Map<String, SdkField<?>> fields = Maps.uniqueIndex(builder.sdkFields(), SdkField::memberName);
        entries(value, path).forEach((name, item) -> {
            SdkField<?> field = fields.get(String.valueOf(name));
            if (field == null) {
                String advice = fields.keySet().stream()
                        .filter(known ->
                                known.equalsIgnoreCase(String.valueOf(name).replace("_", "")))
                        .findFirst()
                        .map(known -> "write it as " + known)
                        .orElse("it takes " + String.join(", ", fields.keySet()));
                throw new TaskFailure(path + " has no key '" + name + "'; " + advice);
            }
            if (item != null) {
                field.set(builder, convert(field, item, path + "." + name));
            }
        });
        return ((Buildable) builder).build();
    }

    private static Object convert(SdkField<?> field, @Nullable Object value, String path) {
        if (value == null) {
            throw new TaskFailure(path + " is empty; give it a value");
        }
        MarshallingType<?> type = field.marshallingType();
        if (type.equals(MarshallingType.SDK_POJO)) {
            return build(field.constructor().get(), value, path);
        }
        if (type.equals(MarshallingType.LIST)) {
            if (!(value instanceof List<?> items)) {
                throw new TaskFailure(path + " must be a list");
            }
            SdkField<?> member = field.getTrait(ListTrait.class).memberFieldInfo();
            return IntStream.range(0, items.size())
                    .mapToObj(i -> convert(member, items.get(i), path + "[" + i + "]"))
                    .toList();
        }
        if (type.equals(MarshallingType.MAP)) {
            SdkField<?> member = field.getTrait(MapTrait.class).valueFieldInfo();
            Map<String, Object> converted = new LinkedHashMap<>();
            entries(value, path)
                    .forEach(
                            (key, item) -> converted.put(String.valueOf(key), convert(member, item, path + "." + key)));
            return converted;
        }
        return type.equals(MarshallingType.DOCUMENT) ? document(value) : scalar(type.getTargetClass(), value, path);
    }

    /** Templates give text, so text stands for any scalar. */
    private static Object scalar(Class<?> type, Object value, String path) {
        if (value instanceof Map || value instanceof List) {
            throw new TaskFailure(path + " must be a single value");
        }
        String text = value.toString();
        if (type == String.class) {
            return text;
        }
        if (type == SdkBytes.class) {
            return SdkBytes.fromUtf8String(text);
        }
        if (type == Instant.class) {
            return Times.parse(text, ZoneOffset.UTC);
        }
        if (type == Boolean.class) {
            if (!text.matches("(?i)true|false")) {
                throw new TaskFailure(path + " must be true or false");
            }
            return Boolean.valueOf(text);
        }
        boolean whole = type != Double.class && type != Float.class && type != BigDecimal.class;
        try {
            BigDecimal number = new BigDecimal(text.strip());
            return JsonValues.MAPPER.convertValue(whole ? (Object) number.longValueExact() : number, type);
        } catch (ArithmeticException | IllegalArgumentException e) {
            throw new TaskFailure(path + " must be " + (whole ? "a whole number within its range" : "a number"), e);
        }
    }

    private static Document document(@Nullable Object value) {
        return switch (value) {
            case null -> Document.fromNull();
            case Map<?, ?> map -> {
                Document.MapBuilder entries = Document.mapBuilder();
                map.forEach((key, item) -> entries.putDocument(String.valueOf(key), document(item)));
                yield entries.build();
            }
            case List<?> items ->
                Document.fromList(items.stream().map(Shapes::document).toList());
            case Boolean truth -> Document.fromBoolean(truth);
            case Number number -> Document.fromNumber(number.toString());
            default -> Document.fromString(value.toString());
        };
    }

    private static Map<?, ?> entries(Object value, String path) {
        if (value instanceof Map<?, ?> map) {
            return map;
        }
        throw new TaskFailure(path + " must be a map");
    }

    /** As in boto, a field that the service left out is absent. Times become ISO 8601 text. */
    static JsonNode toJson(@Nullable Object value) {
        return switch (value) {
            case SdkPojo pojo -> {
                ObjectNode object = NODES.objectNode();
                for (SdkField<?> field : pojo.sdkFields()) {
                    Object item = field.getValueOrDefault(pojo);
                    if (item != null
                            && !(item instanceof SdkAutoConstructList)
                            && !(item instanceof SdkAutoConstructMap)) {
                        object.set(field.memberName(), toJson(item));
                    }
                }
                yield object;
            }
            case Map<?, ?> map -> {
                ObjectNode object = NODES.objectNode();
                map.forEach((key, item) -> object.set(String.valueOf(key), toJson(item)));
                yield object;
            }
            case List<?> items -> {
                ArrayNode array = NODES.arrayNode();
                items.forEach(item -> array.add(toJson(item)));
                yield array;
            }
            case Document document -> Replies.parse(document.toString(), "a document in the reply");
            case SdkBytes bytes -> NODES.binaryNode(bytes.asByteArrayUnsafe());
            case Instant time -> NODES.textNode(Times.format(time));
            case String text -> NODES.textNode(text);
            case null, default -> JsonValues.MAPPER.valueToTree(value);
        };
    }
}
