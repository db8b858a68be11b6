package io.idlewind.engine.inspect;

import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Why something is as it is, in a sentence.
 *
 * @param command what would change that, without the leading {@code idlewind}; null if nothing is needed
 */
public record Explanation(String sentence, @Nullable String command) {
    static Explanation of(String sentence) {
        return new Explanation(sentence, null);
    }

    /** A few names, and how many more there are. */
    static String some(Collection<?> things) {
        String first = things.stream().limit(3).map(String::valueOf).collect(Collectors.joining(", "));
        return things.size() > 3 ? first + " and " + (things.size() - 3) + " more" : first;
    }
}
