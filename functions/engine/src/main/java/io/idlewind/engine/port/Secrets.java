package io.idlewind.engine.port;

import java.util.List;
import java.util.Optional;

/** Variables and connections, as text. A connection is a URI or JSON, as in Airflow. */
public interface Secrets {
    /** The two name spaces. */
    enum Kind {
        VARIABLE,
        CONNECTION
    }

    /** The value, which may be a little out of date if another process has changed it. */
    Optional<String> get(Kind kind, String name);

    /** The names, sorted. */
    List<String> names(Kind kind);

    void put(Kind kind, String name, String value);

    /** Returns whether there was such an entry. */
    boolean delete(Kind kind, String name);
}
