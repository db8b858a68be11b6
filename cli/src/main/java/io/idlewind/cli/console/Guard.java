package io.idlewind.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * Keeps out other sites and this machine's other users. The token travels in a header and not a cookie, since a browser
 * would send a cookie to every port of the host, and along with requests that other pages make.
 */
final class Guard {
    /** Any port will do, so that a tunnel works. A name that was rebound to loopback does not. */
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?");

    private final String token;

    Guard() {
        byte[] secret = new byte[24];
        new SecureRandom().nextBytes(secret);
        token = HexFormat.of().formatHex(secret);
    }

    String token() {
        return token;
    }

    void checkSource(Headers headers) {
        String host = headers.getFirst("Host");
        if (host == null || !LOOPBACK.matcher(host).matches()) {
            throw new Refusal(403, "the console answers only to 127.0.0.1 and localhost; use one of those");
        }
        String origin = headers.getFirst("Origin");
        if (origin != null && !origin.equalsIgnoreCase("http://" + host)) {
            throw new Refusal(403, "the console takes no requests from other sites");
        }
    }

    void checkToken(Headers headers) {
        String given = requireNonNullElse(headers.getFirst("Authorization"), "");
        if (!MessageDigest.isEqual(given.getBytes(UTF_8), ("Bearer " + token).getBytes(UTF_8))) {
            throw new Refusal(
                    401, "the token is missing or from an earlier launch; use the address that idlewind printed");
        }
    }
}
