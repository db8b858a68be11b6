package io.idlewind.tests.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.idlewind.aws.Clients;
import io.idlewind.aws.Resources;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.port.SystemTime;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;

/** Replies that AWS gives and emulators never do, from a scripted server. */
class PartialRepliesTest {
    private static final Key KEY = new Key("a", "1");

    /** A length of 0 leaves the body's unsaid. */
    private record Scripted(int status, String body, int length) {
        Scripted(int status, String body) {
            this(status, body, 0);
        }
    }

    private final Deque<Scripted> script = new ArrayDeque<>();
    private final List<JsonNode> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private Ports ports;

    @BeforeEach
    void serve(@TempDir Path folder) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                requests.add(Json.VALUES.readTree(exchange.getRequestBody()));
                Scripted reply = script.remove();
                exchange.sendResponseHeaders(reply.status(), reply.length());
                exchange.getResponseBody().write(reply.body().replace('\'', '"').getBytes(UTF_8));
                exchange.getResponseBody().flush();
            }
        });
        server.start();
        String url = "http://127.0.0.1:" + server.getAddress().getPort();
        Clients clients = Clients.with(builder -> {
            builder.endpointOverride(URI.create(url));
            builder.region(Region.US_EAST_1);
            builder.credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("a", "b")));
        });
        ports = new Resources("arn:stack/test/id", "table", "bucket", url, url, "default", "parameter-store", "airflow")
                .ports(clients, new SystemTime(), Emulator.host(folder));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void asksAgainForUnprocessedKeys() {
        script.add(new Scripted(200, "{'UnprocessedKeys': {'table': {'Keys': [{'p': {'S': 'a'}, 's': {'S': '1'}}]}}}"));
        script.add(new Scripted(200, "{'Responses': {'table': [" + item(5) + "]}}"));

        assertThat(ports.store().getAll(List.of(KEY, new Key("a", "2"))))
                .extracting(Item::key)
                .containsExactly(KEY);
        assertThat(requests.get(1).at("/RequestItems/table/Keys")).hasSize(1);
    }

    @Test
    void readsOnPastAnEmptyPage() {
        script.add(new Scripted(200, "{'Items': [], 'LastEvaluatedKey': {'p': {'S': 'a'}, 's': {'S': '0'}}}"));
        script.add(new Scripted(200, "{'Items': [" + item(5) + "]}"));

        assertThat(ports.store().query(Store.Range.all("a"), 10)).hasSize(1);
    }

    @Test
    void aWriteWhoseAnswerWasLostNeverClaimsToHaveFailed() {
        for (int found : List.of(5, 6)) {
            script.add(new Scripted(500, "{}"));
            script.add(new Scripted(400, "{'__type': 'ConditionalCheckFailedException', 'Item': " + item(found) + "}"));
        }
        Item item = new Item(KEY, 5, 1, "", null);

        assertThat(ports.store().put(item, Store.ABSENT)).isTrue();
        assertThatThrownBy(() -> ports.store().put(item, Store.ABSENT)).hasMessageContaining("may have been stored");
    }

    @Test
    void resendsOnlyTheEntriesThatFailed() {
        script.add(new Scripted(200, "{'Failed': [{'Id': '1', 'SenderFault': false, 'Code': 'InternalError'}]}"));
        script.add(new Scripted(200, "{}"));
        Envelope second = Envelope.at(Instant.now().plusSeconds(5000), new Message.Check(KEY, true));

        ports.queue().send(List.of(Envelope.of(new Message.Check(KEY, false)), second));

        assertThat(requests.get(1).findValuesAsText("MessageBody")).containsExactly(second.body());
        assertThat(requests.get(1).findValuesAsText("DelaySeconds")).containsExactly("900");
    }

    @Test
    void anEventThatWasRefusedIsNotTakenForPublished() {
        script.add(new Scripted(200, "{'FailedEntryCount': 1, 'Entries': [{'ErrorCode': 'InternalFailure'}]}"));

        assertThatThrownBy(() -> ports.events().publish("Run Failed", "{}")).hasMessageContaining("InternalFailure");
    }

    @Test
    void aBlobThatIsCutShortIsNotTakenForWhole() {
        script.add(new Scripted(200, "12", 5));

        assertThatThrownBy(() -> ports.blobs().read("runs/a")).hasRootCauseInstanceOf(IOException.class);
    }

    private static String item(int version) {
        return "{'p': {'S': 'a'}, 's': {'S': '1'}, 'v': {'N': '" + version + "'}, 'f': {'N': '1'}, 'b': {'S': ''}}";
    }
}
