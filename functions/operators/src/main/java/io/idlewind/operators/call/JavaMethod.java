package io.idlewind.operators.call;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CaseFormat;
import com.google.common.base.Throwables;
import com.google.common.primitives.Primitives;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A public method that a DAG names as {@code java:com.acme.Jobs.method}. */
record JavaMethod(String name, Class<?> owner, Method method, ClassLoader classes) {
    static final String PREFIX = "java:";

    private static final Set<Class<?>> WHOLE = Set.of(byte.class, short.class, int.class, long.class);

    static JavaMethod find(String reference, ClassLoader classes) {
        String name = reference.substring(PREFIX.length()).strip();
        FunctionRef.Target target = new FunctionRef(name).javaMethod(classes);
        return new JavaMethod(name, target.owner(), target.method(), classes);
    }

    @Nullable
    Object call(TaskContext task, List<?> args, Map<String, ?> kwargs) throws Exception {
        @Nullable Object[] values = bind(task, args, kwargs);
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(classes);
        try {
            method.trySetAccessible();
            Object result = method.invoke(Modifier.isStatic(method.getModifiers()) ? null : instance(), values);
            return result instanceof Optional<?> optional ? optional.orElse(null) : result;
        } catch (InvocationTargetException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            Throwables.throwIfInstanceOf(cause, Exception.class);
            Throwables.throwIfUnchecked(cause);
            throw e;
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private Object instance() throws ReflectiveOperationException {
        try {
            Constructor<?> constructor = owner.getDeclaredConstructor();
            constructor.trySetAccessible();
            return constructor.newInstance();
        } catch (NoSuchMethodException | InstantiationException e) {
            throw new TaskFailure(name + " must be static, or its class must have a constructor with no arguments", e);
        }
    }

    private @Nullable Object[] bind(TaskContext task, List<?> args, Map<String, ?> kwargs) {
        Parameter[] parameters = method.getParameters();
        long open = Arrays.stream(parameters)
                        .filter(each -> each.getType() != TaskContext.class)
                        .count()
                - args.size();
        if (open < 0) {
            throw new TaskFailure(name + " has too few parameters for its " + args.size() + " positional arguments");
        }
        Iterator<?> positional = args.iterator();
        Map<String, @Nullable Object> named = new LinkedHashMap<>(kwargs);
        @Nullable Object[] values = new Object[parameters.length];
        for (int i = 0; i < values.length; i++) {
            Parameter parameter = parameters[i];
            if (parameter.getType() == TaskContext.class) {
                values[i] = task;
            } else if (positional.hasNext()) {
                values[i] = convert(task, positional.next(), parameter);
            } else if (open == 1
                    && parameter.getType().isRecord()
                    && keyOf(parameter.getName(), named).isEmpty()) {
                values[i] = convert(task, takeComponents(parameter.getType(), named), parameter);
            } else {
                values[i] = convert(task, take(parameter, named), parameter);
            }
        }
        if (!named.isEmpty()) {
            throw new TaskFailure(name + " has no parameter for " + String.join(", ", named.keySet()));
        }
        return values;
    }

    private @Nullable Object take(Parameter parameter, Map<String, @Nullable Object> named) {
        if (!parameter.isNamePresent()) {
            throw new TaskFailure("the parameters of " + name
                    + " have no names; compile it with -parameters, take one record, or use op_args");
        }
        return take(parameter.getName(), parameter.getAnnotatedType(), named);
    }

    private Map<String, @Nullable Object> takeComponents(Class<?> record, Map<String, @Nullable Object> named) {
        Map<String, @Nullable Object> components = new LinkedHashMap<>();
        for (RecordComponent component : record.getRecordComponents()) {
            Object value = take(component.getName(), component.getAnnotatedType(), named);
            requireWhole(value, component.getType(), component.getName());
            components.put(component.getName(), value);
        }
        return components;
    }

    private @Nullable Object take(String parameter, AnnotatedType type, Map<String, @Nullable Object> named) {
        Optional<String> key = keyOf(parameter, named);
        if (key.isEmpty() && !type.isAnnotationPresent(Nullable.class)) {
            throw new TaskFailure(name + " needs the argument " + parameter + "; give it, or mark it @Nullable");
        }
        return key.map(named::remove).orElse(null);
    }

    private static Optional<String> keyOf(String parameter, Map<String, ?> named) {
        return Stream.of(parameter, CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, parameter))
                .filter(named::containsKey)
                .findFirst();
    }

    private @Nullable Object convert(TaskContext task, @Nullable Object value, Parameter parameter) {
        requireWhole(value, parameter.getType(), parameter.getName());
        try {
            return task.xcom().convert(Tags.decode(value), parameter.getParameterizedType());
        } catch (IllegalArgumentException e) {
            throw new TaskFailure(
                    "the argument " + parameter.getName() + " of " + name + " does not fit its type: " + e.getMessage(),
                    e);
        }
    }

    /** Jackson would cut off a fraction, and read null or empty text as zero. */
    private void requireWhole(@Nullable Object value, Class<?> type, String argument) {
        boolean absent = type.isPrimitive() && (value == null || value.equals(""));
        boolean cut = WHOLE.contains(Primitives.unwrap(type)) && value instanceof Double number && number % 1 != 0;
        if (absent || cut) {
            throw new TaskFailure("the argument " + argument + " of " + name + " is "
                    + (cut ? "a fraction" : "null or empty") + ", but its type is " + type.getSimpleName());
        }
    }
}
