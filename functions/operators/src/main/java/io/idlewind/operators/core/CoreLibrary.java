package io.idlewind.operators.core;

import io.idlewind.api.Library;
import java.util.List;

/** The operators that need nothing but the engine and a disk. */
public final class CoreLibrary implements Library {
    @Override
    public List<Class<?>> types() {
        return List.of(EmptyOperator.class, FileSensor.class, BranchOperator.class, ConditionOperator.class);
    }
}
