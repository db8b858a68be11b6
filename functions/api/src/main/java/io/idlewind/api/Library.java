package io.idlewind.api;

import java.util.List;
import java.util.ServiceLoader;

/** A set of operators and hooks, found by {@link ServiceLoader}. */
public interface Library {
    /**
     * Operators, which answer to their simple names under any import path, and implementations of hooks (see {@link
     * TaskContext#hook}).
     */
    List<Class<?>> types();
}
