package io.idlewind.api.dag;

import io.idlewind.api.TaskContext;
import java.lang.reflect.Type;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * What the lambdas of a DAG need of the engine, beyond a task's context. Pipelines do not use it.
 *
 * <p>A type here is what the code declares, perhaps erased. What it leaves open is taken from the type that the value
 * had when it was stored, or from an example.
 */
public interface Workbench extends TaskContext {
    /** The DAG that is running, as its code builds it. */
    Dag source();

    @Nullable
    Object pull(String taskId, String key, Type type);

    /** This instance's item of a list that its task or group is mapped over. */
    @Nullable
    Object item(String name, Type type, Collection<?> examples);

    @Nullable
    Object convert(@Nullable Object plain, Type type, Object example);
}
