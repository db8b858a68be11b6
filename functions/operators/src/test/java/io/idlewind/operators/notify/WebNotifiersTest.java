package io.idlewind.operators.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import io.idlewind.operators.TestDag;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The notifiers that speak HTTP, against a server on loopback. */
class WebNotifiersTest {
    private static final String FAILING = "operator: WaitSensor\ntime_to_wait: 5\ntimeout: 1\non_failure_callback: ";
    private static final String TOKEN = "made-up-7431";

    private record Received(String path, Headers headers, String body) {
        JsonNode json() throws IOException {
            return new ObjectMapper().readTree(body);
        }
    }

    private final List<Received> received = new CopyOnWriteArrayList<>();
    private volatile int status = 200;
    private volatile String answer = "{\"ok\": true}";
    private HttpServer server;
    private String url;
    private TestDag dag;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            received.add(new Received(exchange.getRequestURI().toString(), exchange.getRequestHeaders(), body));
            exchange.getResponseHeaders().set("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(answer.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        url = "http://localhost:" + server.getAddress().getPort();
        dag = new TestDag(folder)
                .connection("slack_api_default", "slack://:" + TOKEN + "@/?base_url=" + url + "/api/")
                .connection("slack_default", "{\"password\": \"%s/services/%s\"}".formatted(url, TOKEN))
                .connection("in_parts", "{\"host\": \"%s/services/\", \"password\": \"/T1/B2\"}".formatted(url))
                .connection("webhook_default", url + "?X-Team=data")
                .connection("signed", "{\"password\": \"%s/run?a=%%2F&sig=1\"}".formatted(url))
                .connection("aws_default", "aws://id:made-up-key@/?region_name=us-east-1&endpoint_url=" + url);
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private Received only() {
        assertThat(received).hasSize(1);
        return received.getFirst();
    }

    @Test
    void slackIsToldWhatHappened() throws IOException {
        dag.runTask(FAILING
                + "{callback: airflow.providers.slack.notifications.slack.send_slack_notification, channel: '#ops'}");

        assertThat(only().path()).isEqualTo("/api/chat.postMessage");
        assertThat(only().headers().getFirst("Authorization")).isEqualTo("Bearer " + TOKEN);
        assertThat(only().json().path("channel").asText()).isEqualTo("#ops");
        assertThat(only().json().path("text").asText()).contains("test", "only", "timed out");
    }

    @Test
    void slacksRefusalIsAFailureAlthoughItsStatusIs200() {
        answer = "{\"ok\": false, \"error\": \"channel_not_found\"}";

        assertThat(dag.runTask("operator: SlackAPIPostOperator").failure()).contains("#general", "channel_not_found");
    }

    @Test
    void dataStaysTextInSlacksMarkup() throws IOException {
        dag.conf("note", "<!channel> & @here a@b.example")
                .conf("page", "https://example.com/?a=1&b=2")
                .runTask("""
                operator: SlackWebhookOperator
                message: '<!here> {{ dag_run.conf.note }}'
                blocks:
                  - text: {type: mrkdwn, text: '{{ dag_run.conf.note }}'}
                    accessory: {url: '{{ dag_run.conf.page }}'}
                """)
                .result();

        String escaped = "&lt;!channel&gt; &amp; @\u200Bhere a@b.example";
        assertThat(only().path()).isEqualTo("/services/" + TOKEN);
        assertThat(only().json().path("text").asText()).isEqualTo("<!here> " + escaped);
        assertThat(only().json().at("/blocks/0/text/text").asText()).isEqualTo(escaped);
        assertThat(only().json().at("/blocks/0/accessory/url").asText()).isEqualTo("https://example.com/?a=1&b=2");
    }

    @Test
    void aSlackWebhookMayBeGivenAsHostAndToken() {
        dag.runTask("operator: SlackWebhookNotifier\nslack_webhook_conn_id: in_parts")
                .result();

        assertThat(only().path()).isEqualTo("/services/T1/B2");
    }

    @Test
    void aFailureDoesNotShowTheWebhooksAddress() {
        status = 404;
        answer = "no_service";
        TestDag.Task task = dag.runTask("operator: SlackWebhookNotifier");

        assertThat(task.failure() + task.log()).contains("no_service").doesNotContain(TOKEN);
    }

    @Test
    void aWebhookGetsTheEventAsJson() throws IOException {
        dag.runTask(FAILING + "{callback: WebhookNotifier}");

        assertThat(only().headers().getFirst("X-Team")).isEqualTo("data");
        JsonNode event = only().json();
        assertThat(Stream.of("event", "dag_id", "run_id", "task_id", "logical_date")
                        .map(key -> event.path(key).asText()))
                .containsExactly("failure", "test", "manual", "only", "2024-03-15T06:30:00+00:00");
    }

    @Test
    void aWebhookTakesItsOwnBodyAndASecretUrl() {
        dag.conf("note", "\"x\"")
                .runTask("operator: WebhookNotifier\nconn_id: signed\njson: {text: '{{ dag_run.conf.note }}'}")
                .result();

        assertThat(only().path()).isEqualTo("/run?a=%2F&sig=1");
        assertThat(only().body()).isEqualTo("{\"text\":\"\\\"x\\\"\"}");
    }

    @Test
    void aRedirectIsNotTakenForDelivery() {
        status = 302;

        assertThat(dag.runTask("operator: WebhookNotifier").failure()).contains("redirect");
        assertThat(received).hasSize(1);
    }

    @Test
    void snsGetsASubjectThatItAccepts() {
        answer = "<PublishResponse><PublishResult><MessageId>m1</MessageId></PublishResult></PublishResponse>";
        dag.conf("note", "two\nlines " + "x".repeat(200)).runTask(FAILING + """

                  callback: airflow.providers.amazon.aws.notifications.sns.send_sns_notification
                  target_arn: arn:aws:sns:us-east-1:123456789012:alerts
                  subject: '{{ dag_run.conf.note }}'
                  message_attributes: {teams: [data, ops]}
                """);

        Map<String, String> form = Splitter.on('&').withKeyValueSeparator('=').split(only().body());
        UnaryOperator<String> field = name -> URLDecoder.decode(form.get(name), UTF_8);
        assertThat(field.apply("Subject")).startsWith("two lines x").hasSize(99);
        assertThat(field.apply("Message")).contains("timed out");
        assertThat(field.apply("MessageAttributes.entry.1.Value.DataType")).isEqualTo("String.Array");
        assertThat(field.apply("MessageAttributes.entry.1.Value.StringValue")).isEqualTo("[\"data\",\"ops\"]");
    }
}
