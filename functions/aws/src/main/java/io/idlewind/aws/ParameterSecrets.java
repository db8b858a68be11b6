package io.idlewind.aws;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.port.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.ssm.model.Parameter;
import software.amazon.awssdk.services.ssm.model.ParameterNotFoundException;
import software.amazon.awssdk.services.ssm.model.ParameterTier;
import software.amazon.awssdk.services.ssm.model.ParameterType;
import software.amazon.awssdk.services.ssm.model.SsmException;

/** Variables and connections as encrypted parameters in Parameter Store. */
final class ParameterSecrets implements Secrets {
    private final Clients clients;
    private final SecretNames names;

    ParameterSecrets(Clients clients, String stack, String prefix) {
        this.clients = clients;
        names = new SecretNames(stack, "/" + prefix, Pattern.compile("(?!/|.*//|.*/$)[\\w./-]{1,250}"), "_ . - /");
    }

    @Override
    public Optional<String> get(Kind kind, String name) {
        try {
            return names.find(kind, name)
                    .map(path -> clients.ssm()
                            .getParameter(request -> request.name(path).withDecryption(true))
                            .parameter()
                            .value());
        } catch (ParameterNotFoundException _) {
            return Optional.empty();
        }
    }

    @Override
    public List<String> names(Kind kind) {
        return names.relative(
                kind,
                clients
                        .ssm()
                        .getParametersByPathPaginator(
                                request -> request.path(names.folder(kind)).recursive(true))
                        .stream()
                        .flatMap(page -> page.parameters().stream())
                        .map(Parameter::name));
    }

    @Override
    public void put(Kind kind, String name, String value) {
        String path = names.forStoring(kind, name, value);
        requireOwn(path);
        try {
            clients.ssm()
                    .putParameter(request -> request.name(path)
                            .value(value)
                            .description(names.description())
                            .type(ParameterType.SECURE_STRING)
                            .tier(ParameterTier.INTELLIGENT_TIERING)
                            .overwrite(true));
        } catch (SsmException e) {
            if (!"ValidationException".equals(e.awsErrorDetails().errorCode())) {
                throw e;
            }
            // Without the cause, whose message may quote the value.
            throw new BadInput("Parameter Store refused '" + name + "': a value holds up to 8 KB and no {{ }};"
                    + " for other values, deploy the stack with SecretsBackend=secrets-manager");
        }
    }

    @Override
    public boolean delete(Kind kind, String name) {
        Optional<String> found = names.find(kind, name);
        found.ifPresent(this::requireOwn);
        try {
            return found.map(path -> clients.ssm().deleteParameter(request -> request.name(path)))
                    .isPresent();
        } catch (ParameterNotFoundException _) {
            return false;
        }
    }

    private void requireOwn(String path) {
        clients
                .ssm()
                .describeParametersPaginator(request -> request.parameterFilters(
                        filter -> filter.key("Name").option("Equals").values(path)))
                .stream()
                .flatMap(page -> page.parameters().stream())
                .forEach(existing -> names.requireNoOtherOwner(path, existing.description()));
    }
}
