package io.idlewind.aws.lambda;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.ByteSource;
import io.idlewind.api.RunState;
import io.idlewind.aws.Clients;
import io.idlewind.aws.Resources;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Key;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.memory.MemoryRuntime;
import io.idlewind.engine.message.Envelope;
import io.idlewind.engine.message.Message;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.port.Host;
import io.idlewind.engine.port.Item;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.port.Store;
import io.idlewind.engine.port.SystemTime;
import io.idlewind.engine.run.Run;
import io.idlewind.operators.http.Trust;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509TrustManager;

/**
 * Loads and warms the usual code before SnapStart takes its snapshot, which is paid for once and not at each cold start.
 * No request leaves the machine, and no credentials are fetched. {@code ColdStartTimings} lists what it misses.
 */
final class Primer {
    private static final String TRIGGER = """
            {"dag_id": "primer", "logical_date": "2024-01-01T00:00:00+00:00", "conf": {"text": "two words"}}""";
    private static final String BASH = """
            {operator: BashOperator, bash_command: "echo {{ ds }} {{ var.value.name }} {{ dag_run.conf.text }}"}""";

    private final Envelope.Lane lane;

    private Primer(Envelope.Lane lane) {
        this.lane = lane;
    }

    /** The clients are the function's own, which are built but make no call. */
    static void prime(Envelope.Lane lane, Resources resources, Clients clients, Host host) {
        Primer primer = new Primer(lane);
        try (Understudy aws = new Understudy()) {
            primer.runOnMemory();
            Clients rehearsed = aws.clients();
            primer.call(resources.ports(rehearsed, new SystemTime(), host));
            clients.buildThoseOf(rehearsed);
            shakeHands();
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            host.warn("priming failed, so cold starts will be slower", e);
        }
    }

    private void runOnMemory() throws IOException {
        Path folder = Files.createTempDirectory("primer");
        try (MemoryRuntime runtime = new MemoryRuntime(Instant.now(), Map.of("AIRFLOW_VAR_NAME", "-"))) {
            String first = lane == Envelope.Lane.WORKER ? BASH : "{operator: EmptyOperator}";
            Path file = Files.writeString(folder.resolve("primer.yaml"), dag(first));
            Deployment deployment =
                    new DagLoader(Map.of(), runtime.now()).load(file).deployment();
            runtime.engine().deployer().deploy(deployment, Deployer.Mode.FROM_NOW);
            Run run = runtime.run(TriggerPayload.parse(Json.read(TRIGGER, JsonNode.class)));
            checkState(run.state() == RunState.SUCCESS, "its run ended as %s", run.state());
            // The memory runtime has kept the definition, which a function has to read.
            Json.read(Json.write(run.graph().dag()), DagDefinition.class);
            Envelope.parse(Envelope.of(new Message.Execute(new TryKey(run.key(), TaskRef.parse("first"), 1), 0))
                    .body());
        } finally {
            Bundles.remove(folder);
        }
    }

    private static String dag(String firstTask) {
        return """
                primer:
                  schedule: "0 0 1 1 *"
                  start_date: 2024-01-01
                  tasks:
                    first: %s
                    second: {operator: WaitSensor, time_to_wait: 1, dependencies: [first]}
                """.formatted(firstTask);
    }

    private void call(Ports ports) {
        Key key = new Key("primer", "primer");
        ports.store().get(key);
        ports.store().getAll(List.of(key));
        ports.store().put(new Item(key, 1, Json.FORMAT, "{}", Instant.EPOCH), Store.ABSENT);
        ports.store().query(Store.Range.all("primer"), 1);
        ports.queue()
                .send(List.of(Envelope.parse(
                        Envelope.of(new Message.Check(key, false)).body())));
        ports.blobs().read("primer");
        if (lane == Envelope.Lane.WORKER) {
            ports.blobs().put("primer", ByteSource.wrap(new byte[1]));
            ports.secrets().get(Secrets.Kind.VARIABLE, "primer");
            Optional.ofNullable(ports.events()).ifPresent(events -> events.publish("primer", "{}"));
        } else {
            ports.store().due(Instant.EPOCH);
        }
    }

    /** As much of a TLS handshake as needs no server: its first message, and the algorithms of the rest. */
    private static void shakeHands() throws GeneralSecurityException, IOException {
        SSLEngine tls = SSLContext.getDefault().createSSLEngine("primer.invalid", 443);
        tls.setUseClientMode(true);
        tls.wrap(ByteBuffer.allocate(0), ByteBuffer.allocate(tls.getSession().getPacketBufferSize()));
        X509TrustManager trust = (X509TrustManager) Trust.STANDARD.managers()[0];
        trust.checkServerTrusted(Arrays.copyOf(trust.getAcceptedIssuers(), 1), "UNKNOWN");
        KeyPair keys = KeyPairGenerator.getInstance("X25519").generateKeyPair();
        KeyAgreement agreement = KeyAgreement.getInstance("XDH");
        agreement.init(keys.getPrivate());
        agreement.doPhase(keys.getPublic(), true);
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(agreement.generateSecret(), "AES"));
        cipher.doFinal(new byte[1]);
    }
}
