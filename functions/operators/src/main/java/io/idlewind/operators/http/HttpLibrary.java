package io.idlewind.operators.http;

import io.idlewind.api.Library;
import java.util.List;

/** The HTTP hook, operator and sensor. */
public final class HttpLibrary implements Library {
    @Override
    public List<Class<?>> types() {
        return List.of(HttpSession.class, HttpOperator.class, HttpSensor.class);
    }
}
