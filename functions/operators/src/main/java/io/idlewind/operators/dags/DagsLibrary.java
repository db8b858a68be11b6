package io.idlewind.operators.dags;

import io.idlewind.api.Library;
import java.util.List;

/** Operators that start other DAGs and wait for them. */
public final class DagsLibrary implements Library {
    @Override
    public List<Class<?>> types() {
        return List.of(ExternalTaskSensor.class, TriggerDagRunOperator.class);
    }
}
