package io.idlewind.aws.lambda;

import io.idlewind.engine.port.Host;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Lambda environment. It is made before the SnapStart snapshot, so nothing unique is drawn until an invocation. */
final class LambdaHost implements Host {
    private final String stack;
    private final Map<String, String> environment;
    private final Log log;
    private final Duration heartbeat;
    private final Duration lease;

    // Lambda reseeds SecureRandom, alone among the generators, in each copy of a snapshot.
    private final SecureRandom random = new SecureRandom();

    LambdaHost(String stack, Map<String, String> environment, Log log) {
        this.stack = stack;
        this.environment = environment;
        this.log = log;
        heartbeat = seconds("IDLEWIND_HEARTBEAT_SECONDS", 30);
        lease = seconds("IDLEWIND_LEASE_SECONDS", 90);
    }

    /** The request's id, by which the invocation is found in CloudWatch Logs. */
    @Override
    public String workerId() {
        return log.requestId();
    }

    @Override
    public Duration heartbeat() {
        return heartbeat;
    }

    @Override
    public Duration lease() {
        return lease;
    }

    @Override
    public long random() {
        return random.nextLong();
    }

    @Override
    public Map<String, String> environment() {
        return environment;
    }

    @Override
    public Path workFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"), Scratch.OURS);
    }

    @Override
    public String commandOptions() {
        return " --stack " + stack;
    }

    @Override
    public void warn(String message, @Nullable Throwable cause) {
        log.fault(message, cause);
    }

    private Duration seconds(String variable, int usual) {
        String given = environment.get(variable);
        return Duration.ofSeconds(given == null ? usual : Integer.parseInt(given));
    }
}
