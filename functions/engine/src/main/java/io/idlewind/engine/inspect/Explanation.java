package io.idlewind.engine.inspect;

import io.idlewind.engine.common.Phrases;
import java.util.Collection;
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
        return Phrases.some(things, 3);
    }
}
