package io.idlewind.engine.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.primitives.Ints;
import io.idlewind.api.Connection;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Sensitive;
import java.net.URLEncoder;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Airflow's two ways of writing a connection: a URI, or JSON. The text holds a secret, and a mistake can put that secret
 * in any field, so no message or cause here repeats any of it.
 */
public final class Connections {
    private static final List<String> FIELDS =
            List.of("conn_type", "host", "port", "schema", "login", "password", "extra", "conn_id", "description");

    /** The other spellings that Airflow accepts in a secret kept in Secrets Manager. */
    private static final Map<String, String> SPELLINGS = Map.of(
            "user", "login",
            "username", "login",
            "user_name", "login",
            "pass", "password",
            "key", "password",
            "remote_host", "host",
            "server", "host",
            "database", "schema",
            "connection_type", "conn_type",
            "engine", "conn_type");

    private Connections() {}

    /**
     * Reads either form. An empty field is null.
     *
     * @throws BadInput with a message that names the connection and holds none of its text
     */
    public static Connection parse(String id, String uriOrJson) {
        String text = uriOrJson.replaceFirst("^\uFEFF", "").strip();
        try {
            return of(id, text.startsWith("{") ? jsonFields(text) : ConnectionUri.fields(text));
        } catch (IllegalArgumentException e) {
            throw new BadInput("connection '" + id + "' cannot be read: " + e.getMessage());
        }
    }

    /** The JSON form, secrets included. */
    public static String toJson(Connection connection) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("conn_type", connection.type());
        fields.put("host", connection.host());
        fields.put("port", connection.port());
        fields.put("schema", connection.schema());
        fields.put("login", connection.login());
        fields.put("password", connection.password());
        fields.put("extra", connection.extra().isEmpty() ? null : connection.extra());
        fields.values().removeIf(Objects::isNull);
        return Json.write(fields);
    }

    /** The strings to mask: the password, as it is and as a URI spells it, and sensitive extras at any depth. */
    public static List<String> secretsOf(Connection connection) {
        Set<String> secrets = new LinkedHashSet<>();
        String password = connection.password();
        if (password != null) {
            secrets.add(password);
            secrets.add(URLEncoder.encode(password, UTF_8).replace("+", "%20"));
        }
        Sensitive.forEachSecret(connection.extra(), false, secrets::add);
        secrets.removeIf(String::isBlank);
        return List.copyOf(secrets);
    }

    private static Map<String, ?> jsonFields(String json) {
        Map<String, @Nullable Object> fields = new HashMap<>();
        object(json, "it").forEach((key, value) -> fields.put(SPELLINGS.getOrDefault(key, key), value));
        Object uri = fields.remove("uri");
        if (!FIELDS.containsAll(fields.keySet())) {
            throw new IllegalArgumentException(
                    "it has a field that is not one of " + FIELDS + "; put other settings under extra");
        }
        if (uri == null) {
            return fields;
        }
        if (!Set.of("conn_id", "description").containsAll(fields.keySet())) {
            throw new IllegalArgumentException("it has both a uri and other fields; give one or the other");
        }
        return ConnectionUri.fields(uri.toString());
    }

    private static Connection of(String id, Map<String, ?> fields) {
        String type = text(fields, "conn_type");
        return new Connection(
                id,
                type == null ? null : type.equals("postgresql") ? "postgres" : type.replace('-', '_'),
                text(fields, "host"),
                port(text(fields, "port")),
                text(fields, "schema"),
                text(fields, "login"),
                text(fields, "password"),
                extra(fields.get("extra")));
    }

    private static @Nullable String text(Map<String, ?> fields, String name) {
        Object value = fields.get(name);
        if (value instanceof Map || value instanceof List) {
            throw new IllegalArgumentException("its " + name + " must be text");
        }
        return value == null || value.equals("") ? null : value.toString();
    }

    private static @Nullable Integer port(@Nullable String text) {
        if (text == null) {
            return null;
        }
        Integer port = Ints.tryParse(text.strip());
        if (port == null || port < 0 || port > 65_535) {
            throw new IllegalArgumentException("its port is not a number from 0 to 65535; " + ConnectionUri.ADVICE);
        }
        return port;
    }

    private static Map<String, Object> extra(@Nullable Object extra) {
        if (extra == null || extra.equals("")) {
            return Map.of();
        }
        return object(extra instanceof String json ? json : Json.write(extra), "its extra");
    }

    private static Map<String, Object> object(String json, String subject) {
        try {
            Map<String, Object> object =
                    Json.VALUES.readerForMapOf(Object.class).readValue(json);
            return Collections.unmodifiableMap(requireNonNullElse(object, Map.of()));
        } catch (JsonProcessingException _) {
            throw new IllegalArgumentException(subject + " is not a JSON object; check its quotes, commas and braces");
        }
    }
}
