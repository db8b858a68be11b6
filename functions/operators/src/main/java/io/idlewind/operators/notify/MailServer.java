package io.idlewind.operators.notify;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import io.idlewind.api.Connection;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.TaskLog;
import jakarta.mail.Address;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;

/** An SMTP server, as one of Airflow's connections describes it. */
record MailServer(Connection connection) {
    private static final int TLS_PORT = 465;
    private static final int PLAIN_PORT = 25;
    /** Ports on which servers greet in plain text and then offer STARTTLS. */
    private static final Set<Integer> STARTTLS_PORTS = Set.of(PLAIN_PORT, 587, 2525, 2587);

    Session session() {
        if (Strings.isNullOrEmpty(connection.host())) {
            throw new TaskFailure(connection + " needs the SMTP server's host");
        }
        boolean ssl = !isSet("disable_ssl");
        int port = requireNonNullElse(connection.port(), ssl ? TLS_PORT : PLAIN_PORT);
        boolean tlsAtOnce = ssl && !STARTTLS_PORTS.contains(port);
        boolean startTls = !tlsAtOnce && (ssl || !isSet("disable_tls"));
        boolean trusting =
                connection.extra("ssl_context").filter("none"::equals).isPresent();

        Map<String, Object> smtp = new HashMap<>(Map.of("host", connection.host(), "port", port, "sendpartial", true));
        smtp.put("ssl.enable", tlsAtOnce);
        smtp.put("starttls.enable", startTls);
        smtp.put("starttls.required", startTls);
        smtp.put("ssl.checkserveridentity", !trusting);
        if (trusting) {
            smtp.put("ssl.trust", "*");
        }
        if (usesToken()) {
            smtp.put("auth.mechanisms", "XOAUTH2");
        }
        int timeout = timeoutMillis();
        List.of("connectiontimeout", "timeout", "writetimeout").forEach(name -> smtp.put(name, timeout));
        Properties settings = new Properties();
        smtp.forEach((name, value) -> settings.setProperty("mail.smtp." + name, value.toString()));
        return Session.getInstance(settings);
    }

    String sender() {
        return connection
                .extra("from_email")
                .or(() -> Optional.ofNullable(connection.login()).filter(login -> login.contains("@")))
                .orElseThrow(() -> new TaskFailure(
                        "the e-mail has no sender; give from_email, here or in the extras of " + connection));
    }

    /** Airflow reads such a default from a file on its own machine, which no worker has. */
    void refuseTemplate(String argument) {
        if (connection.extra(argument + "_template").isPresent()) {
            throw new TaskFailure(connection + " has " + argument + "_template, which is not supported; give "
                    + argument + " in the DAG");
        }
    }

    void send(MimeMessage message, TaskLog log) {
        try {
            String secret = usesToken() ? accessToken() : connection.password();
            if (Strings.isNullOrEmpty(connection.login()) || Strings.isNullOrEmpty(secret)) {
                Transport.send(message);
            } else {
                Transport.send(message, connection.login(), secret);
            }
            log.info("Sent the e-mail through " + connection);
        } catch (MessagingException e) {
            Address[] reached = e instanceof SendFailedException failure ? failure.getValidSentAddresses() : null;
            String reason = Throwables.getCausalChain(e).stream()
                    .map(cause -> Wording.oneLine(String.valueOf(cause.getMessage())))
                    .distinct()
                    .collect(Collectors.joining(": "));
            if (reached == null || reached.length == 0) {
                throw new TaskFailure("cannot send e-mail through " + connection + ": " + reason, e);
            }
            // As in Airflow this is no failure: a retry would write to the others again.
            log.info("Sent the e-mail only to " + Arrays.toString(reached) + ": " + reason);
        }
    }

    private boolean usesToken() {
        return connection.extra("auth_type").filter("oauth2"::equals).isPresent();
    }

    private String accessToken() {
        return connection
                .extra("access_token")
                .filter(_ -> !Strings.isNullOrEmpty(connection.login()))
                .orElseThrow(
                        () -> new TaskFailure(connection + " needs a login and the extra access_token for oauth2"));
    }

    private int timeoutMillis() {
        try {
            return (int) (Double.parseDouble(connection.extra("timeout").orElse("30")) * 1000);
        } catch (NumberFormatException e) {
            throw new TaskFailure("the timeout of " + connection + " must be a number of seconds", e);
        }
    }

    private boolean isSet(String extra) {
        return connection
                .extra(extra)
                .filter(value -> value.matches("(?i)true|1|yes"))
                .isPresent();
    }
}
