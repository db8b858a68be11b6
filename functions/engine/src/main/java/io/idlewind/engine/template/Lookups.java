package io.idlewind.engine.template;

import com.google.common.base.Strings;
import com.google.common.net.PercentEscaper;
import io.idlewind.api.Connection;
import io.idlewind.api.TaskContext;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.secret.Connections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code var}, {@code conn} and {@code conf}. What they hold is the operator's, so it is not data. */
final class Lookups {
    private static final Signatures VARIABLES = new Signatures("get(key, default)");
    private static final Signatures CONNECTIONS = new Signatures("get(conn_id, default_conn)");
    private static final Signatures URI = new Signatures("get_uri");
    private static final Signatures SETTINGS = new Signatures("""
            get(section, key, fallback) getint(section, key, fallback) getfloat(section, key, fallback)
            getboolean(section, key, fallback) has_option(section, key)""");
    // Airflow's settings that hold credentials under a name that does not say so.
    private static final Pattern CREDENTIALS =
            Pattern.compile("conn|key|broker|backend|kwargs|auth|dsn|headers|config", Pattern.CASE_INSENSITIVE);

    private final TaskContext task;

    Lookups(TaskContext task) {
        this.task = task;
    }

    @Nullable
    Object variables(String form) {
        if (!form.equals("value") && !form.equals("json")) {
            return null;
        }
        Function<String, Optional<Object>> read = name -> task.variable(name)
                .map(text -> form.equals("json") ? JsonValues.parseJson(text, "the variable '" + name + "'") : text);
        return new Members(
                "var." + form,
                name -> name.equals("get")
                        ? VARIABLES.trackingFunction(
                                name, args -> read.apply(args.text("key")).orElse(args.get("default", None.NONE)))
                        : read.apply(name)
                                .orElseThrow(() -> new Fault("there is no variable '" + name + "'; add it with `"
                                        + task.command("variables", "add", name) + "`, set AIRFLOW_VAR_"
                                        + name.toUpperCase(Locale.ROOT) + ", or give a fallback with var." + form
                                        + ".get('" + name + "', ...)")));
    }

    @Nullable
    Object connections(String id) {
        return id.equals("get")
                ? CONNECTIONS.trackingFunction(
                        id,
                        args -> task.findConnection(args.text("conn_id"))
                                .map(this::expose)
                                .orElse(args.get("default_conn", None.NONE)))
                : expose(task.connection(id));
    }

    @Nullable
    Object settings(String method) {
        return SETTINGS.function(method, args -> {
            String name = args.text("section") + "__" + args.text("key");
            String text = setting(name.toUpperCase(Locale.ROOT));
            if (method.equals("has_option")) {
                return text != null;
            } else if (text == null && args.keywords().containsKey("fallback")) {
                return args.get("fallback");
            }
            Object value = text == null
                    ? null
                    : switch (method) {
                        case "getint" -> Numbers.parseInteger(text, 10);
                        case "getfloat" -> Numbers.parseReal(text);
                        case "getboolean" ->
                            Map.of("t", true, "true", true, "1", true, "f", false, "false", false, "0", false)
                                    .get(text.strip().toLowerCase(Locale.ROOT));
                        default -> text;
                    };
            if (value == null) {
                throw new Fault("conf." + method + " found no such setting; set AIRFLOW__"
                        + name.toUpperCase(Locale.ROOT) + ", or pass fallback=");
            }
            return value;
        });
    }

    private @Nullable String setting(String name) {
        if (Sensitive.isName(name) || CREDENTIALS.matcher(name).find()) {
            throw new Fault("the setting " + name + " may hold a secret; keep it in a variable or a connection");
        }
        return name.equals("CORE__DAGS_FOLDER")
                ? task.dag().bundleRoot().toString()
                : System.getenv("AIRFLOW__" + name);
    }

    private Object expose(Connection connection) {
        return new Members("connection", name -> switch (name) {
            case "conn_id" -> connection.id();
            case "conn_type" -> JsonValues.from(connection.type());
            case "host" -> JsonValues.from(connection.host());
            case "port" -> JsonValues.from(connection.port());
            case "schema" -> JsonValues.from(connection.schema());
            case "login" -> JsonValues.from(connection.login());
            case "password" -> JsonValues.from(connection.password());
            case "extra_dejson" -> JsonValues.from(connection.extra());
            case "extra" -> connection.extra().isEmpty() ? None.NONE : extraAsJson(connection);
            case "get_uri" -> URI.function(name, _ -> uri(connection));
            default -> null;
        });
    }

    private static String extraAsJson(Connection connection) {
        return Py.text(JsonPrinter.dumps(JsonValues.from(connection.extra()), None.NONE, false));
    }

    private String uri(Connection connection) {
        String host = Strings.nullToEmpty(connection.host());
        int afterScheme = host.contains("://") ? host.indexOf("://") + "://".length() : 0;
        String password = quote(connection.password());
        String user = quote(connection.login()) + (password.isEmpty() ? "" : ":" + password);
        String schema = quote(connection.schema());
        Map<String, ?> extra = connection.extra().values().stream().allMatch(String.class::isInstance)
                ? connection.extra()
                : Map.of("__extra__", extraAsJson(connection));
        String query = extra.entrySet().stream()
                .map(entry -> quote(entry.getKey()) + "=" + quote(String.valueOf(entry.getValue())))
                .collect(Collectors.joining("&"))
                .replace("%20", "+");
        // The log knows a secret that is escaped once, but inside __extra__ it is escaped twice.
        for (String secret : Connections.secretsOf(connection)) {
            String inJson = Py.text(JsonPrinter.dumps(secret, None.NONE, false));
            task.log().mask(inJson.substring(1, inJson.length() - 1));
        }
        return Strings.nullToEmpty(connection.type()).toLowerCase(Locale.ROOT).replace('_', '-') + "://"
                + host.substring(0, afterScheme)
                + (user.isEmpty() ? "" : user + "@")
                + quote(host.substring(afterScheme))
                + (connection.port() == null ? "" : ":" + connection.port())
                + (schema.isEmpty() && query.isEmpty() ? "" : "/" + schema)
                + (query.isEmpty() ? "" : "?" + query);
    }

    private static String quote(@Nullable String text) {
        return new PercentEscaper("-._~", false).escape(Strings.nullToEmpty(text));
    }
}
