package io.idlewind.api;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a service is and how to sign in to it, as in Airflow. */
public record Connection(
        String id,
        @Nullable String type,
        @Nullable String host,
        @Nullable Integer port,
        @Nullable String schema,
        @Nullable String login,
        @Nullable String password,
        Map<String, Object> extra) {
    public Optional<String> extra(String key) {
        return Optional.ofNullable(extra.get(key)).map(String::valueOf);
    }

    /** Names the connection and nothing more, so that printing it leaks no secret. */
    @Override
    public String toString() {
        return "connection '" + id + "'";
    }
}
