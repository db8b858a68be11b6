package io.idlewind.operators.http;

import static java.util.Objects.requireNonNullElse;

import com.google.common.net.HostAndPort;
import com.google.common.net.PercentEscaper;
import io.idlewind.api.Code;
import io.idlewind.api.Connection;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.hook.Request;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Builds URLs from a connection, an author's text and data. */
final class Urls {
    private static final PercentEscaper DATA = new PercentEscaper("-._~", false);
    private static final PercentEscaper WRITTEN = new PercentEscaper("-._~!$&'()*+,;=:@/?#%", false);
    private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final Pattern ORIGIN = Pattern.compile("(?i)https?://[^/?#]*");
    private static final Pattern HOST = Pattern.compile("(?:(\\w+)://)?([^/]*)(.*)", Pattern.DOTALL);
    private static final Pattern DOT_SEGMENT = Pattern.compile("(?i)(?<![^/])(?:\\.|%2e){1,2}(?![^/])");

    private Urls() {}

    /** The connection's URL; empty if it has no host, and so takes whole URLs. */
    static String base(Connection connection) {
        Matcher host = HOST.matcher(requireNonNullElse(connection.host(), ""));
        if (!host.matches() || host.group(2).isEmpty()) {
            return "";
        }
        // Airflow keeps the scheme in the schema. Any other schema can only be meant as a path.
        String schema = requireNonNullElse(connection.schema(), "");
        boolean isScheme = schema.matches("(?i)https?");
        String scheme = requireNonNullElse(
                host.group(1), isScheme ? schema : "https".equals(connection.type()) ? "https" : "http");
        try {
            HostAndPort address = HostAndPort.fromString(host.group(2));
            address = connection.port() == null ? address : address.withDefaultPort(connection.port());
            String path = isScheme || schema.isEmpty() ? host.group(3) : below(host.group(3), schema);
            return scheme + "://" + address + escapeWritten(path);
        } catch (IllegalArgumentException _) {
            throw new TaskFailure("the host of " + connection + " is not a name or an address");
        }
    }

    static URI resolve(Connection connection, Request request) {
        String base = base(connection);
        String endpoint = request.endpoint().replaceFirst("(?s)#.*", "");
        Matcher origin = ORIGIN.matcher(endpoint);
        String url;
        if (origin.lookingAt()) {
            url = origin.group() + escapeWritten(endpoint.substring(origin.end()));
        } else if (base.isEmpty()) {
            throw new TaskFailure(connection + " has no host; give it one, or make the endpoint a whole URL");
        } else {
            // A slash at the end of a webhook's URL is part of its address.
            url = endpoint.isEmpty() || endpoint.startsWith("?")
                    ? base + escapeWritten(endpoint)
                    : below(base, escapeWritten(endpoint));
        }
        if (!request.query().isEmpty()) {
            url += (url.contains("?") ? "&" : "?") + form(request.query());
        }
        URI target = parse(url, connection);
        if (!base.isEmpty() && !sameOrigin(target, parse(base, connection))) {
            throw new TaskFailure(
                    "the endpoint is a URL outside " + connection + "; give the part that follows its host");
        }
        return target;
    }

    private static String below(String base, String path) {
        return base.replaceFirst("/+$", "") + (path.startsWith("/") ? "" : "/") + path;
    }

    static URI redirect(URI from, String location, Connection connection) {
        Matcher origin = ORIGIN.matcher(location);
        int path = origin.lookingAt() ? origin.end() : 0;
        String escaped = location.substring(0, path) + escapeWritten(location.substring(path));
        // URI follows an older RFC, in which a bare query drops the last segment, and an empty path gets no slash.
        String here = from.getScheme() + "://" + from.getRawAuthority()
                + (from.getRawPath().isEmpty() ? "/" : from.getRawPath());
        try {
            return parse(
                    escaped.startsWith("?")
                            ? here + escaped
                            : new URI(here).resolve(new URI(escaped)).toString(),
                    connection);
        } catch (URISyntaxException e) {
            throw new TaskFailure(connection + " redirects to something that is not a URL: " + e.getReason());
        }
    }

    private static URI parse(String url, Connection connection) {
        try {
            URI target = new URI(url).parseServerAuthority();
            if (target.getHost() == null
                    || target.getUserInfo() != null
                    || !ORIGIN.matcher(url).lookingAt()) {
                throw new URISyntaxException(url, "it must be http or https, with a host and no login");
            }
            return target;
        } catch (URISyntaxException e) {
            throw new TaskFailure("a URL for " + connection + " is not valid: " + e.getReason());
        }
    }

    static boolean sameOrigin(URI one, URI other) {
        return one.getScheme().equalsIgnoreCase(other.getScheme())
                && one.getHost().equalsIgnoreCase(other.getHost())
                && port(one) == port(other);
    }

    private static int port(URI url) {
        return url.getPort() >= 0 ? url.getPort() : url.getScheme().equalsIgnoreCase("https") ? 443 : 80;
    }

    /** An endpoint in which each piece of data stays inside its segment of the path, or its part of the query. */
    static String endpoint(Code endpoint) {
        StringBuilder url = new StringBuilder();
        BitSet data = new BitSet();
        Matcher origin = ORIGIN.matcher(endpoint.text());
        int hostEnd = origin.lookingAt() ? origin.end() : 0;
        for (Code.Piece piece : endpoint.pieces()) {
            int start = url.length();
            if (!piece.data()) {
                int inHost = Math.clamp(hostEnd - start, 0, piece.text().length());
                url.append(piece.text(), 0, inHost)
                        .append(escapeWritten(piece.text().substring(inHost)));
                continue;
            }
            if (hostEnd > 0 && start <= hostEnd) {
                throw refusal("would choose the host");
            }
            if (piece.text().equals(endpoint.text()) && piece.text().matches("(?s).*[/?].*")) {
                throw refusal("is the whole endpoint, and holds / or ?");
            }
            data.set(start, url.append(DATA.escape(piece.text())).length());
        }
        for (Matcher dots = DOT_SEGMENT.matcher(url.toString().replaceFirst("[?#].*", "")); dots.find(); ) {
            if (!data.get(dots.start(), dots.end()).isEmpty()) {
                throw refusal("is . or .., which would change the path");
            }
        }
        return url.toString();
    }

    /** A query or a form's body that the author wrote as text. */
    static String form(Code text) {
        return text.pieces().stream()
                .map(piece -> piece.data() ? DATA.escape(piece.text()) : piece.text())
                .collect(Collectors.joining());
    }

    static String form(List<Map.Entry<String, String>> pairs) {
        return pairs.stream()
                .map(pair -> DATA.escape(pair.getKey()) + "=" + DATA.escape(pair.getValue()))
                .collect(Collectors.joining("&"));
    }

    /** Encodes only what a URL cannot hold, such as a space. */
    private static String escapeWritten(String text) {
        return WRITTEN.escape(LONE_PERCENT.matcher(text).replaceAll("%25"));
    }

    private static TaskFailure refusal(String reason) {
        return new TaskFailure("a value from conf, XCom or an event " + reason
                + "; if it is trusted to be part of the URL's syntax, write `| safe` after it");
    }
}
