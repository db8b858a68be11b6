package io.idlewind.operators.call;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CaseFormat;
import com.google.common.base.Throwables;
import com.google.common.primitives.Primitives;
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
        int dot = name.lastIndexOf('.');
        if (dot < 1) {
            throw new TaskFailure("'" + name + "' does not name a Java method; write it as com.acme.Jobs.method");
        }
        Class<?> owner = load(name.substring(0, dot), classes)
                .orElseThrow(() -> new TaskFailure(
                        "there is no class " + name.substring(0, dot) + "; put its jar in the folder that you deploy"));
        List<Method> methods = Arrays.stream(owner.getMethods())
                .filter(method -> method.getName().equals(name.substring(dot + 1)) && !method.isBridge())
                .toList();
        if (methods.size() != 1) {
            throw new TaskFailure(
                    methods.isEmpty()
                            ? "there is no public method " + name
                            : name + " is overloaded; give the one that the task calls a name of its own");
        }
        return new JavaMethod(name, owner, methods.get(0), classes);
    }

    /** A nested class may be written with dots, as in source code. */
    private static Optional<Class<?>> load(String name, ClassLoader classes) {
        try {
            return Optional.of(Class.forName(name, false, classes));
        } catch (ClassNotFoundException e) {
            int dot = name.lastIndexOf('.');
            return dot < 0 ? Optional.empty() : load(name.substring(0, dot) + '$' + name.substring(dot + 1), classes);
        }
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
