package io.idlewind.aws.lambda;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.net.InetAddresses;
import io.idlewind.aws.Clients;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

/** Stands in for AWS on loopback while {@link Primer} runs, with one reply that suits every call. */
final class Understudy implements AutoCloseable {
    private static final String BODY = """
            {"Item": %1$s, "Items": [%1$s], "Parameter": {"Value": "-", "LastModifiedDate": 1.5},
             "SecretString": "-", "Successful": [], "Entries": [{"EventId": "-"}]}""".formatted("""
            {"p": {"S": "-"}, "s": {"S": "-"}, "v": {"N": "1"}, "f": {"N": "1"}, "b": {"S": "{}"}, "t": {"N": "1"}}""");
    private static final String REPLY = String.join(
            "\r\n",
            "HTTP/1.1 200 OK",
            "Connection: close",
            "Last-Modified: Mon, 01 Jan 2024 00:00:00 GMT",
            "Content-Length: " + BODY.length(),
            "",
            BODY);

    private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

    Understudy() throws IOException {
        new Thread(this::serve, "idlewind-understudy").start();
    }

    Clients clients() {
        return Clients.with(builder -> {
            builder.endpointOverride(URI.create(
                    "http://" + InetAddresses.toUriString(server.getInetAddress()) + ":" + server.getLocalPort()));
            builder.credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("-", "-")));
        });
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private void serve() {
        while (!server.isClosed()) {
            try (Socket client = server.accept()) {
                client.getOutputStream().write(REPLY.getBytes(US_ASCII));
                client.shutdownOutput();
                client.getInputStream().transferTo(OutputStream.nullOutputStream());
            } catch (IOException _) {
                // Either the client has what it wanted, or priming is over.
            }
        }
    }
}
