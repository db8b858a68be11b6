package io.idlewind.engine.load;

import io.idlewind.api.Operator;
import io.idlewind.api.Sensor;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.Call;
import io.idlewind.engine.load.tree.Node;
import io.idlewind.engine.operator.Libraries;
import io.idlewind.engine.operator.OperatorType;
import io.idlewind.engine.operator.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds operators by the paths that DAG files give. */
final class OperatorFinder {
    private final ClassLoader classes;
    private final Libraries libraries;
    private final List<Class<?>> custom;
    private final Map<String, Optional<Resolved>> byPath = new HashMap<>();

    /**
     * An operator that exists.
     *
     * @param name what a {@link Call} knows it by
     * @param spellings the parameter that each key of a task gives, or helps to give
     */
    record Resolved(String name, OperatorType type, Map<String, Parameter> spellings) {
        boolean is(Class<?> kind) {
            return kind.isAssignableFrom(type.javaType());
        }

        /** Whether a task of this operator may have the key. */
        boolean takes(String key) {
            return Keys.TASK.has(key) || spellings.containsKey(key) || (is(Sensor.class) && Keys.SENSOR.has(key));
        }
    }

    OperatorFinder(ClassLoader classes, List<Class<?>> custom) {
        this.custom = custom;
        this.classes = classes;
        libraries = Libraries.seenBy(classes);
    }

    ClassLoader classes() {
        return classes;
    }

    private static boolean isOwn(ClassLoader classes) {
        return classes.equals(Libraries.class.getClassLoader());
    }

    Resolved require(Node path) {
        return find(path).orElseThrow(() -> {
            String name = Typed.lastPart(path.text());
            List<String> names = Stream.concat(
                            libraries.operators().stream().map(OperatorType::javaType), custom.stream())
                    .map(Class::getSimpleName)
                    .toList();
            return path.fault("there is no operator " + name + "; " + Alternatives.toOperator(path.text(), names));
        });
    }

    Optional<Resolved> find(Node path) {
        try {
            return byPath.computeIfAbsent(path.text().strip(), this::resolve);
        } catch (BadInput e) {
            throw path.fault(String.valueOf(e.getMessage()));
        } catch (LinkageError e) {
            throw path.fault("the class " + path.text() + " cannot be loaded (" + e
                    + "); add the jars that it needs to the folder");
        }
    }

    /** Whether any operator takes this key. It loads them all, so it is only for explaining a problem. */
    boolean anyTakes(String key) {
        return libraries.operators().stream().anyMatch(type -> spellingsOf(type).containsKey(key));
    }

    private Optional<Resolved> resolve(String path) {
        Optional<OperatorType> listed = libraries.operator(Typed.lastPart(path));
        // Looking for a class that is not there opens every jar.
        Optional<OperatorType> own = listed.isPresent() && !path.contains(".") ? Optional.empty() : ownClass(path);
        return own.or(() -> customNamed(path)).or(() -> listed).map(type -> {
            Class<?> java = type.javaType();
            boolean builtIn = listed.filter(type::equals).isPresent()
                    && (isOwn(classes) || !classes.equals(java.getClassLoader()));
            return new Resolved(builtIn ? java.getSimpleName() : java.getName(), type, spellingsOf(type));
        });
    }

    private Optional<OperatorType> customNamed(String name) {
        List<Class<?>> found = custom.stream()
                .filter(type -> type.getSimpleName().equals(name))
                .toList();
        if (found.size() > 1) {
            throw new BadInput(name + " could mean " + found.get(0).getName() + " or "
                    + found.get(1).getName() + "; write it in full");
        }
        return found.stream().findFirst().map(OperatorType::of);
    }

    private Optional<OperatorType> ownClass(String path) {
        if (path.startsWith("airflow.")) {
            return Optional.empty();
        }
        try {
            Class<?> type = Class.forName(path, false, classes);
            return Operator.class.isAssignableFrom(type) ? Optional.of(OperatorType.of(type)) : Optional.empty();
        } catch (ClassNotFoundException _) {
            int dot = path.lastIndexOf('.');
            boolean nested = dot > 0 && Character.isUpperCase(path.charAt(path.lastIndexOf('.', dot - 1) + 1));
            return nested ? ownClass(path.substring(0, dot) + "$" + path.substring(dot + 1)) : Optional.empty();
        }
    }

    private static Map<String, Parameter> spellingsOf(OperatorType type) {
        Map<String, Parameter> spellings = new HashMap<>();
        for (Parameter parameter : type.parameters()) {
            ArgumentKeys.of(parameter).forEach(spelling -> spellings.putIfAbsent(spelling, parameter));
        }
        type.parameters().forEach(parameter -> spellings.put(parameter.name(), parameter));
        return spellings;
    }
}
