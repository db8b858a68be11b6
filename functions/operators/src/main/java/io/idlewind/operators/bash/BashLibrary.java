package io.idlewind.operators.bash;

import io.idlewind.api.Library;
import java.util.List;

/** The operators that run shell commands. */
public final class BashLibrary implements Library {
    @Override
    public List<Class<?>> types() {
        return List.of(BashOperator.class, BashSensor.class);
    }
}
