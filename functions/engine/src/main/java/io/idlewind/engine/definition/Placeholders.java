package io.idlewind.engine.definition;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a definition's arguments hold in place of values that are not known, or not to be stored, until a task runs. */
public final class Placeholders {
    /** The one key of a map that stands for a date, a time or a number of seconds, where nothing declares the type. */
    public static final String DATE = "__date__";

    public static final String DATETIME = "__datetime__";
    public static final String TIMEDELTA = "__timedelta__";

    /** The one key of a {@link #result}. */
    public static final String RESULT = "__xcom__";
    // Private-use characters, which the loader refuses in a file.
    private static final String OPEN = "\uF8F0";
    private static final String CLOSE = "\uF8F1";
    private static final Pattern SECRET = Pattern.compile(OPEN + "(\\w+)" + CLOSE);

    /** One XCom of another task. */
    public record Result(String taskId, String key) {}

    private Placeholders() {}

    /** Stands for a task's XCom. It may be an argument, or lie at any depth inside one. */
    public static Map<String, Object> result(String taskId, String key) {
        return Map.of(RESULT, List.of(taskId, key));
    }

    public static Optional<Result> asResult(@Nullable Object value) {
        return value instanceof Map<?, ?> map
                        && map.size() == 1
                        && map.get(RESULT) instanceof List<?> parts
                        && parts.size() == 2
                ? Optional.of(new Result(String.valueOf(parts.get(0)), String.valueOf(parts.get(1))))
                : Optional.empty();
    }

    /** Stands, inside a string, for an environment variable with a sensitive name. */
    public static String secret(String name) {
        return OPEN + name + CLOSE;
    }

    public static boolean holdsSecret(String text) {
        return text.contains(OPEN);
    }

    /** Replaces each {@link #secret} in the text with what the function gives for its name. */
    public static String fillSecrets(String text, UnaryOperator<String> valueOf) {
        return holdsSecret(text)
                ? SECRET.matcher(text).replaceAll(found -> Matcher.quoteReplacement(valueOf.apply(found.group(1))))
                : text;
    }
}
