package io.idlewind.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.port.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import software.amazon.awssdk.services.secretsmanager.model.FilterNameStringType;
import software.amazon.awssdk.services.secretsmanager.model.InvalidRequestException;
import software.amazon.awssdk.services.secretsmanager.model.ResourceExistsException;
import software.amazon.awssdk.services.secretsmanager.model.ResourceNotFoundException;
import software.amazon.awssdk.services.secretsmanager.model.SecretListEntry;

/** Variables and connections in Secrets Manager. A deleted one can be restored there for 30 days. */
final class ManagedSecrets implements Secrets {
    private static final int VALUE_BYTES = 65_536;

    /** The words that Airflow's backend takes for each field of a JSON connection, as in the secrets that RDS makes. */
    private static final Map<String, List<String>> FIELDS = Map.of(
            "login", List.of("user", "username", "login", "user_name"),
            "password", List.of("password", "pass", "key"),
            "host", List.of("host", "remote_host", "server"),
            "port", List.of("port"),
            "schema", List.of("database", "schema"),
            "conn_type", List.of("conn_type", "conn_id", "connection_type", "engine"),
            "extra", List.of("extra"));

    private final Clients clients;
    private final SecretNames names;

    ManagedSecrets(Clients clients, String stack, String prefix) {
        this.clients = clients;
        names = new SecretNames(stack, prefix, Pattern.compile("[\\w/+=.@-]{1,250}"), "_ . - / + = @");
    }

    @Override
    public Optional<String> get(Kind kind, String name) {
        return names.find(kind, name)
                .flatMap(this::read)
                .map(value -> kind == Kind.CONNECTION ? withStandardFields(value) : value);
    }

    @Override
    public List<String> names(Kind kind) {
        return names.relative(
                kind,
                clients
                        .secretsManager()
                        .listSecretsPaginator(request -> request.filters(
                                filter -> filter.key(FilterNameStringType.NAME).values(names.folder(kind))))
                        .stream()
                        .flatMap(page -> page.secretList().stream())
                        .map(SecretListEntry::name));
    }

    @Override
    public void put(Kind kind, String name, String value) {
        String id = names.forStoring(kind, name, value);
        if (value.getBytes(UTF_8).length > VALUE_BYTES) {
            throw new BadInput(
                    "'" + name + "' is past Secrets Manager's limit of 64 KB; put it in S3 and store its path");
        }
        SecretsManagerClient client = clients.secretsManager();
        try {
            client.createSecret(
                    request -> request.name(id).description(names.description()).secretString(value));
        } catch (ResourceExistsException | InvalidRequestException taken) {
            requireOwn(id);
            if (read(id).isEmpty()) {
                client.restoreSecret(request -> request.secretId(id));
            }
            client.putSecretValue(request -> request.secretId(id).secretString(value));
        }
    }

    @Override
    public boolean delete(Kind kind, String name) {
        Optional<String> found = names.find(kind, name).filter(id -> read(id).isPresent());
        found.ifPresent(id -> {
            requireOwn(id);
            clients.secretsManager().deleteSecret(request -> request.secretId(id));
        });
        return found.isPresent();
    }

    private void requireOwn(String id) {
        names.requireNoOtherOwner(
                id,
                clients.secretsManager()
                        .describeSecret(request -> request.secretId(id))
                        .description());
    }

    private Optional<String> read(String id) {
        try {
            return Optional.ofNullable(clients.secretsManager()
                    .getSecretValue(request -> request.secretId(id))
                    .secretString());
        } catch (ResourceNotFoundException | InvalidRequestException missingOrDeleted) {
            return Optional.empty();
        }
    }

    private static String withStandardFields(String connection) {
        JsonNode given;
        try {
            given = Json.read(connection, JsonNode.class);
        } catch (BadInput notJson) {
            return connection;
        }
        ObjectNode standard = Json.VALUES.createObjectNode();
        FIELDS.forEach((field, words) ->
                words.stream().filter(given::has).findFirst().ifPresent(word -> standard.set(field, given.get(word))));
        boolean renamed = standard.properties().stream().anyMatch(field -> !given.has(field.getKey()));
        return renamed ? standard.toString() : connection;
    }
}
