package io.idlewind.engine.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a connection URI as Python's {@code urlsplit} does, which accepts much that {@code java.net.URI} refuses. */
final class ConnectionUri {
    static final String ADVICE = "in a URI, write / ? # inside a login or password as %2F %3F %23";

    // A second scheme belongs to the host, as in http://https://example.com.
    private static final Pattern PARTS = Pattern.compile(
            "(?<type>[A-Za-z][\\w+.-]*+)://(?<protocol>[A-Za-z][\\w+.-]*+://)?"
                    + "(?<authority>[^/?]*+)/?(?<path>[^?]*+)\\??(?<query>.*)",
            Pattern.DOTALL);
    private static final Pattern ADDRESS = Pattern.compile("(?:\\[([^\\]]*+)]|([^:]*+)):?(.*)", Pattern.DOTALL);
    private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    private ConnectionUri() {}

    /** The fields under the names that the JSON form gives them. */
    static Map<String, Object> fields(String uri) {
        Matcher parts = PARTS.matcher(uri);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "it is neither JSON nor a URI such as postgres://login:password@host:5432/database");
        }
        String authority = parts.group("authority");
        Map<String, String> query = query(parts.group("query"));
        // Airflow would drop the rest of the password, or take it for the schema, where nothing masks it.
        boolean passwordIsCut = authority.contains(":")
                && (parts.group("path").contains("@") || query.keySet().stream().anyMatch(key -> key.contains("@")));
        if (passwordIsCut || uri.contains("#")) {
            throw new IllegalArgumentException("it has a # or a misplaced @; " + ADVICE);
        }

        Map<String, Object> fields = new HashMap<>();
        fields.put("conn_type", parts.group("type").toLowerCase(Locale.ROOT));
        int at = authority.lastIndexOf('@');
        List<String> user = Splitter.on(':').limit(2).splitToList(authority.substring(0, Math.max(at, 0)));
        fields.put("login", decode(user.get(0)));
        fields.put("password", user.size() == 2 ? decode(user.get(1)) : "");
        putAddress(requireNonNullElse(parts.group("protocol"), ""), authority.substring(at + 1), fields);
        fields.put("schema", decode(parts.group("path")));
        fields.put("extra", query.containsKey("__extra__") ? query.get("__extra__") : query);
        return fields;
    }

    private static void putAddress(String protocol, String text, Map<String, Object> fields) {
        Matcher address = ADDRESS.matcher(text);
        if (address.matches()) {
            String host = decode(requireNonNullElse(address.group(1), address.group(2)));
            // A host with a slash is a path, whose case matters.
            fields.put("host", protocol + (host.contains("/") ? host : host.toLowerCase(Locale.ROOT)));
            fields.put("port", address.group(3));
        }
    }

    private static Map<String, String> query(String text) {
        Map<String, String> query = new LinkedHashMap<>();
        for (String pair : Splitter.on('&').omitEmptyStrings().split(text.replace('+', ' '))) {
            List<String> sides = Splitter.on('=').limit(2).splitToList(pair);
            query.put(decode(sides.get(0)), sides.size() == 2 ? decode(sides.get(1)) : "");
        }
        return query;
    }

    /** As Python's {@code unquote}: a plus, and a percent sign that starts no escape, stand for themselves. */
    private static String decode(String text) {
        return URLDecoder.decode(LONE_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
    }
}
