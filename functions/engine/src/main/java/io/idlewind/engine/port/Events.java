package io.idlewind.engine.port;

/** Tells the world outside of run results and task failures, at least once. */
public interface Events {
    /** Publishes one event, whose detail is a JSON object, or throws. */
    void publish(String type, String detail);
}
