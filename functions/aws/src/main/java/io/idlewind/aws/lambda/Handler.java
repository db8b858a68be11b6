package io.idlewind.aws.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.aws.Clients;
import io.idlewind.aws.Resources;
import io.idlewind.engine.Engine;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.port.Host;
import io.idlewind.engine.port.SystemTime;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Map;

/** What the two functions share: an engine, and JSON in and out. Public, since Lambda calls it by reflection. */
public abstract class Handler implements RequestStreamHandler {
    final Log log;
    final Engine engine;

    Handler(Envelope.Lane lane) {
        Map<String, String> environment = System.getenv();
        Resources resources = Resources.fromEnvironment(environment);
        String stack = resources.stackName();
        log = new Log(System.out, stack);
        Host host = new LambdaHost(stack, environment, log);
        Clients clients = Clients.standard();
        engine = new Engine(resources.ports(clients, new SystemTime(), host));
        if ("snap-start".equals(environment.get("AWS_LAMBDA_INITIALIZATION_TYPE"))) {
            Primer.prime(lane, resources, clients, host);
        }
    }

    @Override
    public final void handleRequest(InputStream input, OutputStream output, Context context) throws IOException {
        log.begin(context.getAwsRequestId());
        Instant deadline = Instant.now().plusMillis(context.getRemainingTimeInMillis());
        JsonNode event = Json.read(new String(input.readAllBytes(), UTF_8), JsonNode.class);
        output.write(Json.write(handle(event, deadline)).getBytes(UTF_8));
    }

    abstract Object handle(JsonNode event, Instant deadline) throws IOException;
}
