package io.idlewind.api.dag;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * A value of a DAG's {@link Document}, and the line of Java that gave it. Pipelines do not use it.
 *
 * @param file the source file's name, without its folder
 */
public record Written(@Nullable Object value, String className, String file, int line) {
    /** A value that only a lambda will read, and that is stored as its JSON whatever it looks like. */
    public record Data(Object value) {}

    /** Stands for a task's XCom. */
    public record Result(String taskId, String key) {}

    /** The value at the line that called the builder. */
    static Written here(@Nullable Object value) {
        return StackWalker.getInstance()
                .walk(frames ->
                        frames.filter(frame -> !isLibrary(frame.getClassName())).findFirst())
                .map(frame -> new Written(
                        value,
                        frame.getClassName(),
                        requireNonNullElse(frame.getFileName(), frame.getClassName()),
                        Math.max(0, frame.getLineNumber())))
                .orElseGet(() -> new Written(value, "", "", 0));
    }

    private static boolean isLibrary(String className) {
        return className.startsWith(Written.class.getPackageName() + ".") || className.startsWith("java.");
    }

    Written with(@Nullable Object other) {
        return new Written(other, className, file, line);
    }
}
