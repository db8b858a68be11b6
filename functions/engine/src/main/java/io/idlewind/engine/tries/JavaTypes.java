package io.idlewind.engine.tries;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.google.common.reflect.TypeToken;
import io.idlewind.engine.common.Json;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recovers what erasure hides. A lambda that takes a {@code List<Order>} is compiled to take a list, so the type of a
 * value is worked out from the value when it is stored, and completes the reader's.
 */
public final class JavaTypes {
    private static final TypeFactory TYPES = Json.VALUES.getTypeFactory();
    private static final JavaType ANY = TypeFactory.unknownType();

    /** The items of an empty list, which agree with any others. */
    private static final JavaType NOTHING = TYPES.constructType(Void.class);

    private static final Set<Class<?>> PLAIN = Set.of(
            Object.class, Void.class, String.class, Boolean.class, Integer.class, Double.class, List.class, Map.class);

    private JavaTypes() {}

    /** The closest type that covers all of a value. */
    public static JavaType of(@Nullable Object value) {
        if (value == null || value instanceof JsonNode) {
            return value == null ? NOTHING : ANY;
        }
        if (value instanceof Collection<?> items) {
            return TYPES.constructParametricType(value instanceof Set ? Set.class : List.class, ofItems(items));
        }
        if (value instanceof Map<?, ?> map) {
            return TYPES.constructMapType(Map.class, ofItems(map.keySet()), ofItems(map.values()));
        }
        Class<?> type = value instanceof Enum<?> constant
                ? constant.getDeclaringClass()
                : value instanceof Path ? Path.class : value.getClass();
        while (type.isAnonymousClass() || (type.getModule().isNamed() && !Modifier.isPublic(type.getModifiers()))) {
            type = type.getSuperclass();
        }
        return type.isRecord() && type.getTypeParameters().length > 0
                ? ofGenericRecord(value)
                : TYPES.constructType(type);
    }

    public static JavaType ofItems(Collection<?> items) {
        JavaType common = NOTHING;
        for (Object item : items) {
            if (item != null && !(common.hasRawClass(item.getClass()) && !common.hasGenericTypes())) {
                common = common(common, of(item));
            }
        }
        return common;
    }

    /** The type as text; null if reading plain JSON gives it anyway. */
    static @Nullable String nameOf(JavaType type) {
        return isPlain(type) ? null : type.toCanonical();
    }

    /** A class that the bundle no longer has leaves the reader's own type to decide. */
    public static JavaType named(@Nullable String name, ClassLoader classes) {
        try {
            return name == null ? ANY : TYPES.withClassLoader(classes).constructFromCanonical(name);
        } catch (IllegalArgumentException _) {
            return ANY;
        }
    }

    /** The declared type, with what it leaves open taken from the actual one. */
    public static JavaType complete(Type wanted, JavaType actual) {
        JavaType declared = TYPES.constructType(wanted);
        int count = declared.containedTypeCount();
        boolean open = declared.isJavaLangObject()
                || (declared.isAbstract() && !declared.isContainerType() && !declared.isPrimitive());
        Class<?> raw = open && actual.isTypeOrSubTypeOf(declared.getRawClass()) && !actual.equals(NOTHING)
                ? actual.getRawClass()
                : declared.getRawClass();
        int parameters = raw.getTypeParameters().length;
        if (parameters == 0 || parameters != actual.containedTypeCount()) {
            return declared.hasRawClass(raw) ? declared : TYPES.constructType(raw);
        }
        JavaType[] arguments = new JavaType[parameters];
        Arrays.setAll(
                arguments,
                at -> complete(count == parameters ? declared.containedType(at) : ANY, actual.containedType(at)));
        return TYPES.constructParametricType(raw, arguments);
    }

    /** Whether Jackson must be told the type to write the ids that {@link JsonTypeInfo} asks for on a list's items. */
    static boolean hasTypedItems(JavaType type) {
        JavaType item = type.getContentType();
        return item != null
                && (hasTypedItems(item)
                        || Json.VALUES
                                .getSerializationConfig()
                                .introspectClassAnnotations(item)
                                .getClassInfo()
                                .hasAnnotation(JsonTypeInfo.class));
    }

    private static boolean isPlain(JavaType type) {
        return PLAIN.contains(type.getRawClass())
                && type.getBindings().getTypeParameters().stream().allMatch(JavaTypes::isPlain);
    }

    private static JavaType common(JavaType one, JavaType other) {
        if (one.equals(NOTHING) || other.equals(NOTHING) || one.equals(other)) {
            return one.equals(NOTHING) ? other : one;
        }
        if (one.hasRawClass(other.getRawClass())) {
            JavaType[] arguments = new JavaType[one.containedTypeCount()];
            Arrays.setAll(arguments, at -> common(one.containedType(at), other.containedTypeOrUnknown(at)));
            return TYPES.constructParametricType(one.getRawClass(), arguments);
        }
        return TypeToken.of(one.getRawClass()).getTypes().rawTypes().stream()
                .filter(shared -> shared.isAnnotationPresent(JsonTypeInfo.class) && other.isTypeOrSubTypeOf(shared))
                .findFirst()
                .map(TYPES::constructType)
                .orElse(ANY);
    }

    private static JavaType ofGenericRecord(Object record) {
        Map<Type, JavaType> found = new HashMap<>();
        try {
            for (RecordComponent component : record.getClass().getRecordComponents()) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                match(component.getGenericType(), of(accessor.invoke(record)), found);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(
                    "cannot read " + record.getClass().getName(), e);
        }
        return TYPES.constructParametricType(
                record.getClass(),
                Arrays.stream(record.getClass().getTypeParameters())
                        .map(variable -> found.getOrDefault(variable, NOTHING))
                        .toArray(JavaType[]::new));
    }

    private static void match(Type declared, JavaType actual, Map<Type, JavaType> found) {
        if (!(declared instanceof ParameterizedType generic)) {
            found.merge(declared, actual, JavaTypes::common);
            return;
        }
        Type[] arguments = generic.getActualTypeArguments();
        for (int at = 0; at < Math.min(arguments.length, actual.containedTypeCount()); at++) {
            match(arguments[at], actual.containedType(at), found);
        }
    }
}
