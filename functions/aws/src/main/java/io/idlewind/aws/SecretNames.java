package io.idlewind.aws;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.port.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that Airflow's AWS backends give to secrets: {@code PREFIX/variables/KEY} and {@code PREFIX/connections/ID}. */
record SecretNames(String stack, String prefix, Pattern allowed, String allowedInWords) {
    private static final String STORED_BY = "Stored by the Idlewind stack ";

    /** The description of a secret that this stack stores. */
    String description() {
        return STORED_BY + stack;
    }

    /** Stacks with one prefix share their secrets, and staging must not replace or delete production's. */
    void requireNoOtherOwner(String fullName, @Nullable String description) {
        if (description != null && description.startsWith(STORED_BY) && !description.equals(description())) {
            throw new BadInput(fullName + " belongs to the stack '" + description.substring(STORED_BY.length())
                    + "', which has the same SecretsPrefix; change it through that stack or in AWS's console,"
                    + " or deploy this one with a prefix of its own");
        }
    }

    String folder(Secrets.Kind kind) {
        return prefix + (kind == Secrets.Kind.VARIABLE ? "/variables/" : "/connections/");
    }

    /** Empty if the service can hold no such name. It might read one as something else, such as a version. */
    Optional<String> find(Secrets.Kind kind, String name) {
        return allowed.matcher(name).matches() ? Optional.of(folder(kind) + name) : Optional.empty();
    }

    /** The name to store a value under, or {@link BadInput}. */
    String forStoring(Secrets.Kind kind, String name, String value) {
        if (value.isEmpty()) {
            throw new BadInput("AWS cannot store an empty value; delete '" + name + "' and give its readers a default");
        }
        return find(kind, name)
                .orElseThrow(() -> new BadInput("AWS cannot store the name '" + name
                        + "'; use up to 250 letters, digits and " + allowedInWords));
    }

    List<String> relative(Secrets.Kind kind, Stream<String> fullNames) {
        String folder = folder(kind);
        return fullNames
                .filter(name -> name.startsWith(folder))
                .map(name -> name.substring(folder.length()))
                .sorted()
                .toList();
    }
}
