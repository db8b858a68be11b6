package io.idlewind.engine.tries;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Sensitive;
import java.util.Base64;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Masks the secrets that a step has been given, as they are and as they look once encoded. */
public final class Redactor {
    /** Masking anything shorter would garble ordinary text, and give the secret away by doing so. */
    private static final int SHORTEST = 4;

    private final Map<String, Disguises> secrets = new ConcurrentHashMap<>();

    public void add(String secret) {
        Stream.concat(Stream.of(secret), secret.lines().map(String::strip))
                .filter(text -> text.length() >= SHORTEST)
                .flatMap(text ->
                        Stream.of(text, Base64.getEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8))))
                .forEach(text -> secrets.computeIfAbsent(text, Disguises::new));
    }

    /** Adds a variable's value if its name is sensitive, and what its JSON holds under sensitive keys. */
    public void addVariable(String name, String value) {
        boolean sensitive = Sensitive.isName(name);
        if (sensitive) {
            add(value);
        }
        String start = value.stripLeading();
        if (start.startsWith("{") || start.startsWith("[")) {
            try {
                Sensitive.forEachSecret(Json.VALUES.readValue(value, Object.class), sensitive, this::add);
            } catch (JsonProcessingException _) {
                // It is only text that starts with a bracket, and has no keys.
            }
        }
    }

    public void addUnderSensitiveKeys(@Nullable Object value) {
        Sensitive.forEachSecret(value, false, this::add);
    }

    /** Masks the start of a longer text, leaving off its last characters if they may begin a secret. */
    public String maskStart(String start) {
        return mask(start.substring(0, settledLength(start)));
    }

    public String mask(String text) {
        // Every occurrence is marked first, so that secrets which overlap leave no part of each other showing.
        BitSet hidden = new BitSet();
        secrets.values().forEach(secret -> secret.mark(text, hidden));
        if (hidden.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        int shown = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(shown)) {
            masked.append(text, shown, start).append(Sensitive.MASK);
            shown = hidden.nextClearBit(start);
        }
        return masked.append(text, shown, text.length()).toString();
    }

    /** How much of a text can be masked now, when more may follow that would complete a secret. */
    int settledLength(String text) {
        BitSet hidden = new BitSet();
        int cut = secrets.values().stream()
                .mapToInt(secret -> secret.mark(text, hidden))
                .min()
                .orElse(text.length());
        return hidden.get(cut) ? hidden.previousClearBit(cut) + 1 : cut;
    }
}
