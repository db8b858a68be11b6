package io.idlewind.engine.bundle;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.TypeToken;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.dag.Dag;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** A static method that takes nothing and builds a DAG, or several. */
public record DagMethod(Method method) {
    private static final TypeToken<?> SEVERAL = new TypeToken<Collection<? extends Dag>>() {};

    /** Those of a class, in order of name. A private one is only a helper. */
    public static List<DagMethod> of(Class<?> type) {
        return Arrays.stream(type.getDeclaredMethods())
                .filter(method -> Modifier.isStatic(method.getModifiers())
                        && !Modifier.isPrivate(method.getModifiers())
                        && !method.isSynthetic()
                        && method.getParameterCount() == 0
                        && (method.getReturnType() == Dag.class
                                || SEVERAL.isSupertypeOf(method.getGenericReturnType())))
                .sorted(Comparator.comparing(Method::getName))
                .map(DagMethod::new)
                .toList();
    }

    static DagMethod named(String name, ClassLoader classes) throws ReflectiveOperationException {
        int mark = name.indexOf('#');
        return new DagMethod(
                Class.forName(name.substring(0, mark), false, classes).getDeclaredMethod(name.substring(mark + 1)));
    }

    public String name() {
        return method.getDeclaringClass().getName() + "#" + method.getName();
    }

    /** Throws a {@link TaskFailure} whose cause is what the method threw. */
    public List<Dag> build() {
        method.setAccessible(true);
        try {
            Object built = requireNonNull(
                    BundleLoader.within(method.getDeclaringClass().getClassLoader(), () -> method.invoke(null)),
                    "it returned null");
            return built instanceof Collection<?> several
                    ? several.stream().map(Dag.class::cast).toList()
                    : List.of((Dag) built);
        } catch (Exception | LinkageError e) {
            Throwable cause = e;
            while ((cause instanceof InvocationTargetException || cause instanceof ExceptionInInitializerError)
                    && cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new TaskFailure(name().replace('#', '.') + "() could not build its DAG: " + cause, cause);
        }
    }
}
