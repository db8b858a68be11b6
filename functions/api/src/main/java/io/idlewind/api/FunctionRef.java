package io.idlewind.api;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * An argument that names a Python or Java function. For an argument {@code x} of this type, a DAG file may also write
 * {@code x_name} with {@code x_file}, or {@code x_lambda}.
 *
 * @param text one of {@code module.function}, {@code path/in/bundle.py:function}, {@code lambda x: …} and {@code
 *     java:com.acme.Jobs.method}
 */
public record FunctionRef(String text) {
    /** A public method, and the class that it was named by, which may have inherited it. */
    public record Target(Class<?> owner, Method method) {}

    /** Finds the Java method that this names, or throws a {@link TaskFailure} that says why not. */
    public Target javaMethod(ClassLoader classes) {
        String name = text.strip().replaceFirst("^java:", "").strip();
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
        return new Target(owner, methods.getFirst());
    }

    /** A nested class may be written with dots, as in source code. */
    private static Optional<Class<?>> load(String name, ClassLoader classes) {
        try {
            return Optional.of(Class.forName(name, false, classes));
        } catch (ClassNotFoundException _) {
            int dot = name.lastIndexOf('.');
            return dot < 0 ? Optional.empty() : load(name.substring(0, dot) + '$' + name.substring(dot + 1), classes);
        }
    }
}
