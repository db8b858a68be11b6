package io.idlewind.engine.load.reference;

import com.google.common.primitives.Primitives;
import com.google.common.reflect.TypeToken;
import io.idlewind.api.Aliases;
import io.idlewind.api.Code;
import io.idlewind.api.CodeTree;
import io.idlewind.api.Doc;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Sensor;
import io.idlewind.engine.load.KeySpec;
import io.idlewind.engine.operator.OperatorType;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What an operator's parameter takes, in the terms of a DAG file. */
final class Shapes {
    private Shapes() {}

    static KeySpec.Shape of(Type type) {
        Class<?> raw = raw(type);
        if (raw == Boolean.class) {
            return KeySpec.Shape.FLAG;
        }
        if (Number.class.isAssignableFrom(raw)) {
            return raw == Integer.class || raw == Long.class ? KeySpec.Shape.WHOLE : KeySpec.Shape.NUMBER;
        }
        if (raw == Duration.class || raw == Instant.class) {
            return raw == Duration.class ? KeySpec.Shape.DURATION : KeySpec.Shape.DATE;
        }
        if (raw == String.class || raw == Code.class || raw == FunctionRef.class || raw.isEnum()) {
            return KeySpec.Shape.TEXT;
        }
        return raw == Map.class || (raw.isRecord() && raw != CodeTree.class) ? KeySpec.Shape.MAP : KeySpec.Shape.ANY;
    }

    /** The values of an enum; empty for any other type. */
    static List<String> choices(Type type) {
        Class<?> raw = raw(type);
        return raw.isEnum()
                ? Arrays.stream(raw.getEnumConstants())
                        .map(constant -> ((Enum<?>) constant).name().toLowerCase(Locale.ROOT))
                        .toList()
                : List.of();
    }

    static String inWords(Type type) {
        if (raw(type) == CodeTree.class) {
            return "text, list or map";
        }
        if (raw(type) == List.class || raw(type) == FunctionRef.class) {
            return raw(type) == List.class ? "list" : "function";
        }
        return choices(type).isEmpty() ? inWords(of(type)) : "`" + String.join("`, `", choices(type)) + "`";
    }

    static String inWords(KeySpec.Shape shape) {
        return switch (shape) {
            case TEXTS -> "list";
            case FLAG -> "true or false";
            case WHOLE -> "whole number";
            default -> shape.name().toLowerCase(Locale.ROOT);
        };
    }

    static String docOf(OperatorType operator) {
        Doc doc = operator.javaType().getAnnotation(Doc.class);
        return doc == null ? "" : doc.value();
    }

    /** Its simple name, then its aliases. */
    static List<String> namesOf(OperatorType operator) {
        Aliases aliases = operator.javaType().getAnnotation(Aliases.class);
        return Stream.concat(
                        Stream.of(operator.javaType().getSimpleName()),
                        aliases == null ? Stream.of() : Stream.of(aliases.value()))
                .toList();
    }

    static boolean isSensor(OperatorType operator) {
        return Sensor.class.isAssignableFrom(operator.javaType());
    }

    private static Class<?> raw(Type type) {
        return Primitives.wrap(TypeToken.of(type).getRawType());
    }
}
