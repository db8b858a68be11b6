package io.idlewind.operators.core;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pattern of Python's {@code fnmatch}, in which {@code *} also crosses slashes. */
public final class Wildcard {
    private static final Pattern TOKEN = Pattern.compile("\\*+|\\[(!?+)(]?+[^]]*+)]|.", Pattern.DOTALL);

    private Wildcard() {}

    /** What every match starts with. */
    public static String prefix(String pattern) {
        int wild = CharMatcher.anyOf("*?[").indexIn(pattern);
        return wild < 0 ? pattern : pattern.substring(0, wild);
    }

    public static Predicate<String> matcher(String pattern) {
        List<String> betweenStars = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
            if (token.group().startsWith("*")) {
                betweenStars.add(run.toString());
                run.setLength(0);
            } else if (token.group(2) != null) {
                String members = token.group(2).replaceAll("[\\[\\]\\\\^&]", "\\\\$0");
                run.append(token.group(1).isEmpty() ? "[" : "[^")
                        .append(members)
                        .append(']');
            } else {
                run.append(token.group().equals("?") ? "." : Pattern.quote(token.group()));
            }
        }
        // The earliest place for each inner run is as good as any, so the search need not come back to it.
        StringBuilder regex = new StringBuilder();
        for (int i = 0; i < betweenStars.size(); i++) {
            regex.append(i == 0 ? "(?:" : "(?>.*?").append(betweenStars.get(i)).append(')');
        }
        return Pattern.compile(regex + (betweenStars.isEmpty() ? "" : ".*") + run, Pattern.DOTALL)
                .asMatchPredicate();
    }
}
