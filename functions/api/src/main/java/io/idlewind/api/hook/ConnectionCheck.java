package io.idlewind.api.hook;

import io.idlewind.api.Connection;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tries connections of some types, for {@code idlewind connections test}. It is found by {@link ServiceLoader}. */
public interface ConnectionCheck {
    /** The connection types that it can try, such as {@code postgres}. */
    Set<String> types();

    /**
     * Reaches the service and signs in, changing nothing.
     *
     * @return what answered, such as {@code PostgreSQL 17.2}
     * @throws TaskFailure with a message that names the connection and not its password
     */
    String check(Connection connection);

    /** The check for a connection's type, if there is one. */
    static Optional<ConnectionCheck> forType(@Nullable String type) {
        return ServiceLoader.load(ConnectionCheck.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(check -> type != null && check.types().contains(type))
                .findFirst();
    }
}
