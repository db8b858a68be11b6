package io.idlewind.engine.operator;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Operator;
import io.idlewind.engine.common.BadInput;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An operator's declaration: the one source of its arguments for validation, binding, the schema and the reference. */
public final class OperatorType {
    private static final ClassValue<OperatorType> TYPES = new ClassValue<>() {
        @Override
        protected OperatorType computeValue(Class<?> type) {
            return new OperatorType(type);
        }
    };

    private final Class<?> type;
    private final List<Parameter> parameters;
    private final Constructor<?> constructor;

    private OperatorType(Class<?> type) {
        if (!type.isRecord() || !Operator.class.isAssignableFrom(type)) {
            throw new BadInput(type.getName() + " is not an operator; make it a record that implements Operator");
        }
        this.type = type;
        RecordComponent[] components = type.getRecordComponents();
        parameters = Arrays.stream(components).map(Parameter::of).toList();
        try {
            constructor = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("a record has no canonical constructor", e);
        }
    }

    public static OperatorType of(Class<?> type) {
        return TYPES.get(type);
    }

    public Class<?> javaType() {
        return type;
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    /** The parameter with this name or alias. */
    public Optional<Parameter> parameter(String name) {
        return parameters.stream()
                .filter(parameter ->
                        parameter.name().equals(name) || parameter.aliases().contains(name))
                .findFirst();
    }

    /**
     * Makes the operator from rendered arguments under their own names.
     *
     * @throws BadInput if one is missing or of the wrong type, or the constructor refuses them
     */
    public Operator<?> create(Map<String, ?> arguments) {
        @Nullable Object[] values = new Object[parameters.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = valueOf(parameters.get(i), arguments);
        }
        try {
            return (Operator<?>) constructor.newInstance(values);
        } catch (InvocationTargetException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            throw new BadInput(
                    cause instanceof IllegalArgumentException ? String.valueOf(cause.getMessage()) : cause.toString(),
                    cause);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot create " + type.getName(), e);
        }
    }

    private static @Nullable Object valueOf(Parameter parameter, Map<String, ?> arguments) {
        try {
            Object given = Conversions.convert(arguments.get(parameter.name()), parameter.type());
            if (given != null || (parameter.nullable() && arguments.containsKey(parameter.name()))) {
                return given;
            }
            if (parameter.required()) {
                throw new IllegalArgumentException("is required");
            }
            String fallback = parameter.defaultText();
            return fallback == null ? null : Conversions.fromDefault(fallback, parameter.type());
        } catch (IllegalArgumentException e) {
            throw new BadInput("argument " + parameter.name() + " " + e.getMessage(), e);
        }
    }
}
