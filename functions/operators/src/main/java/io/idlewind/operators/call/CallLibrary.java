package io.idlewind.operators.call;

import io.idlewind.api.Library;
import java.util.List;

/** The operators that call Java methods, and the one behind callbacks. */
public final class CallLibrary implements Library {
    @Override
    public List<Class<?>> types() {
        return List.of(
                JavaOperator.class,
                BranchJavaOperator.class,
                ShortCircuitJavaOperator.class,
                JavaSensor.class,
                FunctionCallback.class);
    }
}
