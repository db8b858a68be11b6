package io.idlewind.operators.http;

import io.idlewind.api.TaskFailure;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Which TLS certificates to accept, as the {@code verify} of Python's requests and boto says.
 *
 * @param authorities a PEM file to use in place of the JDK's authorities
 */
public record Trust(boolean verified, @Nullable Path authorities) {
    public static final Trust STANDARD = new Trust(true, null);

    /** Reads true, false, or a path that may be relative to the folder. */
    public static Trust of(@Nullable String verify, Supplier<Path> folder) {
        if (verify == null || verify.isBlank() || verify.equalsIgnoreCase("true")) {
            return STANDARD;
        }
        return verify.equalsIgnoreCase("false")
                ? new Trust(false, null)
                : new Trust(true, folder.get().resolve(verify));
    }

    public TrustManager[] managers() {
        if (!verified) {
            return new TrustManager[] {new Anyone()};
        }
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(authorities == null ? null : read(authorities));
            return factory.getTrustManagers();
        } catch (IOException | GeneralSecurityException e) {
            throw new TaskFailure("verify must be true, false or a PEM file of certificates: " + e, e);
        }
    }

    private static KeyStore read(Path file) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        try (InputStream pem = Files.newInputStream(file)) {
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                store.setCertificateEntry(String.valueOf(store.size()), certificate);
            }
        }
        return store;
    }

    /** The extended kind, or the JDK would add its own check of the host's name. */
    private static final class Anyone extends X509ExtendedTrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
