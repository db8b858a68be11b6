package io.idlewind.operators.http;

import com.google.common.primitives.Doubles;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The settings that Airflow hands to Python's requests, from a connection's extras and a task's {@code extra_options}. */
record HttpOptions(
        Duration timeout, @Nullable String verify, int maxRedirects, boolean followRedirects, boolean checkResponse) {
    /** The extras that are not headers. */
    static final Set<String> NAMES = Set.of(
            "timeout",
            "verify",
            "verify_ssl",
            "allow_redirects",
            "max_redirects",
            "check_response",
            "stream",
            "trust_env",
            "cert",
            "proxy",
            "proxies");

    private static final Set<String> UNSUPPORTED = Set.of("cert", "proxy", "proxies");
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(10);

    /** @throws IllegalArgumentException naming the option that is wrong */
    static HttpOptions of(Map<String, ?> options) {
        options.forEach((name, value) -> {
            if (!NAMES.contains(name) || (UNSUPPORTED.contains(name) && value != null)) {
                throw new IllegalArgumentException("the HTTP option " + name + " is not supported; there are timeout,"
                        + " verify, allow_redirects, max_redirects and check_response");
            }
        });
        if (options.get("trust_env") != null && isOn(options, "trust_env")) {
            throw new IllegalArgumentException(
                    "proxies and .netrc are never taken from the environment; remove trust_env");
        }
        Object timeout = options.get("timeout");
        Object verify = options.get(options.containsKey("verify") ? "verify" : "verify_ssl");
        Object redirects = options.get("max_redirects");
        return new HttpOptions(
                timeout == null ? DEFAULT_TIMEOUT : Duration.ofMillis(Math.round(1000 * number("timeout", timeout))),
                verify == null ? null : verify.toString(),
                redirects == null ? 30 : (int) number("max_redirects", redirects),
                isOn(options, "allow_redirects"),
                isOn(options, "check_response"));
    }

    /** A list is the timeouts to connect and to read, which are added. */
    private static double number(String name, Object value) {
        if (value instanceof List<?> parts) {
            return parts.stream()
                    .mapToDouble(part -> number(name, String.valueOf(part)))
                    .sum();
        }
        Double number = Doubles.tryParse(value.toString());
        if (number == null || number < 0) {
            throw new IllegalArgumentException("the HTTP option " + name + " must be a number, and not negative");
        }
        return number;
    }

    private static boolean isOn(Map<String, ?> options, String name) {
        String value = Objects.toString(options.get(name), "true").toLowerCase(Locale.ROOT);
        if (!value.equals("true") && !value.equals("false")) {
            throw new IllegalArgumentException("the HTTP option " + name + " must be true or false");
        }
        return value.equals("true");
    }
}
