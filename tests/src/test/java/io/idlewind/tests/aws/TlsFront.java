package io.idlewind.tests.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Puts TLS before the emulator, since a first handshake is much of what a first call to AWS costs. */
final class TlsFront implements AutoCloseable {
    private static final String PASSWORD = "changeit";

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ServerSocket server;
    private final Path trusted;

    TlsFront(URI behind, Path folder) throws IOException, GeneralSecurityException, InterruptedException {
        KeyStore own = selfSigned(folder.resolve("own.p12"));
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(own, PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        server = tls.getServerSocketFactory().createServerSocket(0, 0, InetAddress.getLoopbackAddress());

        // With the JDK's own authorities, which a client spends time on reading.
        KeyStore authorities = KeyStore.getInstance(
                Path.of(System.getProperty("java.home"), "lib/security/cacerts").toFile(), PASSWORD.toCharArray());
        authorities.setCertificateEntry("front", own.getCertificate("front"));
        trusted = folder.resolve("trusted");
        try (OutputStream out = Files.newOutputStream(trusted)) {
            authorities.store(out, PASSWORD.toCharArray());
        }
        threads.execute(() -> relayTo(behind));
    }

    String endpoint() {
        return "https://127.0.0.1:" + server.getLocalPort();
    }

    /** The option that makes a JVM trust it. */
    String trustOption() {
        return "-Djavax.net.ssl.trustStore=" + trusted;
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }

    private void relayTo(URI behind) {
        try {
            while (true) {
                Socket client = server.accept();
                Socket emulator = new Socket(InetAddress.getAllByName(behind.getHost())[0], behind.getPort());
                threads.execute(() -> copy(client, emulator));
                threads.execute(() -> copy(emulator, client));
            }
        } catch (IOException _) {
            // The measurement is over.
        }
    }

    private static void copy(Socket from, Socket to) {
        try (to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException _) {
            // Either end may close first.
        }
    }

    private static KeyStore selfSigned(Path file) throws IOException, GeneralSecurityException, InterruptedException {
        ProcessBuilder keytool = new ProcessBuilder(
                System.getProperty("java.home") + "/bin/keytool", "-keystore", file.toString(), "-storepass", PASSWORD);
        keytool.command()
                .addAll(Splitter.on(' ')
                        .splitToList("-genkeypair -alias front -keyalg RSA -keysize 2048 -sigalg SHA256withRSA"
                                + " -dname CN=front -ext san=ip:127.0.0.1"));
        Process process = keytool.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    }
}
