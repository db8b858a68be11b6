package io.idlewind.aws;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CaseFormat;
import com.google.common.base.Splitter;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.port.Host;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.port.Time;
import io.idlewind.engine.secret.EnvironmentSecrets;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a stack is made of. The command line reads it from the stack's outputs, and the functions from their variables.
 *
 * @param eventBus null if run results are not published
 */
public record Resources(
        String stackArn,
        String table,
        String bucket,
        String coordinatorQueue,
        String workerQueue,
        @Nullable String eventBus,
        String secretsBackend,
        String secretsPrefix) {

    /** The output {@code WorkerQueue} is the variable {@code IDLEWIND_WORKER_QUEUE}, and so on. */
    public static Resources fromEnvironment(Map<String, String> environment) {
        return of(output -> {
            String variable = "IDLEWIND_" + CaseFormat.UPPER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, output);
            return requireNonNull(environment.get(variable), variable + " is not set; deploy with template.yaml");
        });
    }

    static Resources of(UnaryOperator<String> output) {
        String bus = output.apply("EventBus");
        return new Resources(
                output.apply("StackArn"),
                output.apply("Table"),
                output.apply("Bucket"),
                output.apply("CoordinatorQueue"),
                output.apply("WorkerQueue"),
                bus.equals("none") ? null : bus,
                output.apply("SecretsBackend"),
                output.apply("SecretsPrefix"));
    }

    /** The ARN ends in stack/NAME/ID. */
    public String stackName() {
        return Splitter.on('/').splitToList(stackArn).get(1);
    }

    /** The URL of a lane's queue. */
    public String queue(Envelope.Lane lane) {
        return lane == Envelope.Lane.WORKER ? workerQueue : coordinatorQueue;
    }

    /** The adapters. The host's {@code AIRFLOW_VAR_…} and {@code AIRFLOW_CONN_…} come before the stored secrets. */
    public Ports ports(Clients clients, Time time, Host host) {
        return ports(clients, time, host, host.environment());
    }

    Ports ports(Clients clients, Time time, Host host, Map<String, String> environment) {
        return new Ports(
                new DynamoStore(clients, table),
                new SqsQueue(clients, this::queue, time, host),
                new S3Blobs(clients, bucket),
                new EnvironmentSecrets(environment, new CachedSecrets(() -> secrets(clients), time)),
                eventBus == null ? null : new BusEvents(clients, eventBus, stackArn),
                time,
                host);
    }

    private Secrets secrets(Clients clients) {
        return secretsBackend.equals("secrets-manager")
                ? new ManagedSecrets(clients, stackName(), secretsPrefix)
                : new ParameterSecrets(clients, stackName(), secretsPrefix);
    }
}
