package io.idlewind.operators.http;

import io.idlewind.api.Connection;
import io.idlewind.api.hook.ConnectionCheck;
import io.idlewind.api.hook.Request;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/** Tries an HTTP connection with a GET of its base URL. */
public final class HttpCheck implements ConnectionCheck {
    @Override
    public Set<String> types() {
        return Set.of("http", "https");
    }

    @Override
    public String check(Connection connection) {
        Request request = Request.get("").timeout(Duration.ofSeconds(30));
        return "HTTP status "
                + new HttpSession(connection, Map.of(), () -> Path.of(""))
                        .send(request)
                        .status();
    }
}
