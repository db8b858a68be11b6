package io.idlewind.engine.load.bundle;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Patterns in which {@code *} and {@code ?} stay within one part of a path, and {@code **} crosses parts. */
public final class Glob {
    private static final Pattern TOKEN = Pattern.compile("\\*\\*/|\\*+|\\[!?[\\w.-]+]|.");

    private Glob() {}

    public static String regex(String glob) {
        return TOKEN.matcher(glob).replaceAll(token -> Matcher.quoteReplacement(translate(token.group())));
    }

    private static String translate(String token) {
        return switch (token) {
            case "**/" -> "(?:.*/)?";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            default -> {
                if (token.startsWith("*")) {
                    yield ".*";
                }
                yield token.endsWith("]") && token.length() > 1 ? token.replace("[!", "[^") : Pattern.quote(token);
            }
        };
    }
}
