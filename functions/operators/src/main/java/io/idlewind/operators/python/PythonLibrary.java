package io.idlewind.operators.python;

import io.idlewind.api.Library;
import java.util.List;

/** The operators that call Python functions. */
public final class PythonLibrary implements Library {
    @Override
    public List<Class<?>> types() {
        return List.of(
                PythonOperator.class, BranchPythonOperator.class, ShortCircuitOperator.class, PythonSensor.class);
    }
}
