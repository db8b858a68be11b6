package io.idlewind.operators.http;

import com.google.common.primitives.Bytes;
import io.idlewind.api.TaskFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.SSLContext;

/** One exchange with a server, bounded in time and in size. */
final class Transport {
    private static final int BODY_MEGABYTES = 128;
    private static final int BODY_BYTES = BODY_MEGABYTES << 20;
    private static final Map<Trust, HttpClient> CLIENTS = new ConcurrentHashMap<>();

    private Transport() {}

    static Answer exchange(HttpRequest request, Trust trust, Duration timeout)
            throws IOException, InterruptedException {
        List<byte[]> chunks = new ArrayList<>();
        AtomicLong size = new AtomicLong();
        // A request's own timeout stops at the headers, and would let a stalled body wait for ever.
        Future<HttpResponse<Void>> pending = CLIENTS.computeIfAbsent(trust, Transport::open)
                .sendAsync(
                        request,
                        HttpResponse.BodyHandlers.ofByteArrayConsumer(next -> next.ifPresent(chunk -> {
                            checkSize(size.addAndGet(chunk.length));
                            chunks.add(chunk);
                        })));
        try {
            HttpResponse<Void> head = pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            byte[] body = Bytes.concat(chunks.toArray(byte[][]::new));
            chunks.clear();
            boolean gzipped =
                    head.headers().firstValue("Content-Encoding").orElse("").equalsIgnoreCase("gzip");
            return new Answer(head, gzipped && body.length > 0 ? gunzip(body) : body);
        } catch (TimeoutException _) {
            throw new HttpTimeoutException("no full answer came in " + timeout.toMillis() / 1000.0 + " seconds");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } finally {
            pending.cancel(true);
        }
    }

    private static byte[] gunzip(byte[] packed) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            byte[] body = in.readNBytes(BODY_BYTES + 1);
            checkSize(body.length);
            return body;
        }
    }

    private static void checkSize(long bytes) {
        if (bytes > BODY_BYTES) {
            throw new TaskFailure("the response is over the limit of " + BODY_MEGABYTES + " MB");
        }
    }

    private static HttpClient open(Trust trust) {
        // Left to itself the client asks to upgrade to HTTP/2, which some servers answer by dropping the body.
        HttpClient.Builder client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(15));
        if (!trust.equals(Trust.STANDARD)) {
            try {
                SSLContext tls = SSLContext.getInstance("TLS");
                tls.init(null, trust.managers(), null);
                client.sslContext(tls);
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException("this JVM has no TLS", e);
            }
        }
        return client.build();
    }
}
