package io.idlewind.engine.load.bundle;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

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
                yield isClass(token) ? token.replace("[!", "[^") : Pattern.quote(token);
            }
        };
    }

    /** One with a range that runs backwards, as in {@code [z-a]}, is only text. */
    private static boolean isClass(String token) {
        return token.length() > 2
                && token.startsWith("[")
                && IntStream.range(2, token.length() - 2)
                        .noneMatch(at -> token.charAt(at) == '-' && token.charAt(at - 1) > token.charAt(at + 1));
    }
}
