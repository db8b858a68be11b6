package io.idlewind.operators.sdk;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CaseFormat;
import com.google.common.base.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.AwsClient;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.SdkPojo;

/**
 * Calls a service as boto does: an operation's name and a map go in, and plain JSON comes out. Airflow's operators take
 * such maps from their users.
 *
 * <p>A request that was turned down throws a {@link Refusal}. After any other exception its effect is unknown.
 */
public final class AwsApi {
    private static final int ATTEMPTS_WHILE_THROTTLED = 6;

    private final Clients clients;

    AwsApi(Clients clients) {
        this.clients = clients;
    }

    /** For a request that is harmless to repeat, as the SDK may. */
    public JsonNode call(String operation, Args arguments) {
        return send(clients.get(false), operation, arguments);
    }

    /** The same, but empty if what the request names is not there. */
    public Optional<JsonNode> callIfFound(String operation, Args arguments) {
        try {
            return Optional.of(call(operation, arguments));
        } catch (Refusal refusal) {
            if (refusal.isNotFound()) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    /** For a request that must not take effect twice. It is sent again only after it was throttled. */
    public JsonNode callOnce(String operation, Args arguments) throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                return send(clients.get(true), operation, arguments);
            } catch (Refusal refusal) {
                if (!refusal.isThrottled() || attempt == ATTEMPTS_WHILE_THROTTLED) {
                    throw refusal;
                }
                Thread.sleep(ThreadLocalRandom.current().nextLong(500L << attempt));
            }
        }
    }

    /**
     * The items of every page, each page fetched when it is reached.
     *
     * @param cursor the name, in both request and reply, of the token for the next page
     */
    public Stream<JsonNode> list(String operation, Args arguments, String cursor, String items) {
        return pages(operation, arguments, cursor)
                .flatMap(page -> page.path(items).valueStream());
    }

    public Stream<JsonNode> pages(String operation, Args arguments, String cursor) {
        return Stream.iterate(
                        Optional.of(call(operation, arguments)),
                        Optional::isPresent,
                        page -> page.map(last -> last.path(cursor).asText())
                                .filter(next -> !next.isEmpty())
                                .map(next -> call(
                                        operation, Args.of(arguments.toMap()).and(cursor, next))))
                .flatMap(Optional::stream);
    }

    public String region() {
        return clients.get(false).serviceClientConfiguration().region().id();
    }

    /** The address of a page of the AWS console, such as {@code batch/home#jobs}, in this Region. */
    public String console(String page) {
        String region = region();
        String host = region.startsWith("cn-")
                ? "console.amazonaws.cn"
                : region.startsWith("us-gov-") ? "console.amazonaws-us-gov.com" : "console.aws.amazon.com";
        int fragment = page.contains("#") ? page.indexOf('#') : page.length();
        return "https://" + host + "/" + page.substring(0, fragment) + "?region=" + region + page.substring(fragment);
    }

    private static JsonNode send(AwsClient client, String operation, Args arguments) {
        try {
            // By exact signature, since listing a client's methods would load the classes of all its operations.
            Class<?> api = client.getClass().getInterfaces()[0];
            String model = api.getPackageName() + ".model." + operation;
            Class<?> request = Class.forName(model + "Request");
            MethodHandle method = MethodHandles.publicLookup()
                    .findVirtual(
                            api,
                            CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_CAMEL, operation),
                            MethodType.methodType(Class.forName(model + "Response"), request));
            SdkPojo builder = (SdkPojo) request.getMethod("builder").invoke(null);
            return Shapes.toJson(method.invoke(client, Shapes.build(builder, arguments.toMap(), operation)));
        } catch (AwsServiceException e) {
            // A service that fails or times out may already have done the work.
            if (e.statusCode() >= 500 || e.statusCode() == 408) {
                throw e;
            }
            throw new Refusal(
                    operation,
                    requireNonNullElse(e.awsErrorDetails().errorCode(), "status " + e.statusCode()),
                    requireNonNullElse(e.awsErrorDetails().errorMessage(), "no reason was given"),
                    e.isThrottlingException(),
                    requireNonNullElse(e.numAttempts(), 1) > 1,
                    e);
        } catch (Throwable e) {
            Throwables.throwIfUnchecked(e);
            throw new IllegalStateException("cannot call " + operation, e);
        }
    }
}
