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

    /**
     * False if no operator, alias or hook interface of this library has the simple name. A large library answers without
     * {@link #types}, so that its classes are loaded only for those who use them.
     */
    default boolean mayOffer(String name) {
        return true;
    }
}
