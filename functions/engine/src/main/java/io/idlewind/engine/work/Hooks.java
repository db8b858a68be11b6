package io.idlewind.engine.work;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.engine.operator.Libraries;
import java.lang.reflect.InvocationTargetException;

/** Opens the hooks that tasks ask for. */
final class Hooks {
    private Hooks() {}

    /** An interface is implemented by one of the built-in libraries; a class is the user's own. */
    static <H> H open(Class<H> type, TaskContext task, String connectionId) {
        Class<? extends H> implementation = !type.isInterface()
                ? type
                : Libraries.builtIn()
                        .hook(type)
                        .orElseThrow(() -> new TaskFailure("no library implements the hook " + type.getName()));
        try {
            return implementation
                    .getConstructor(TaskContext.class, String.class)
                    .newInstance(task, connectionId);
        } catch (InvocationTargetException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            Throwables.throwIfUnchecked(cause);
            throw new TaskFailure("cannot open connection '" + connectionId + "': " + cause, cause);
        } catch (ReflectiveOperationException e) {
            throw new TaskFailure(
                    "a hook is a public class with a public constructor (TaskContext, String), and " + type.getName()
                            + " is not",
                    e);
        }
    }
}
