package io.idlewind.engine.template;

import java.util.regex.Pattern;

/** Python's string literals. */
final class Quoted {
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:([0-7]{1,3})|(x\\p{XDigit}{2}|u\\p{XDigit}{4}|U00(?:0\\p{XDigit}|10)\\p{XDigit}{4})|(.))",
            Pattern.DOTALL);

    private Quoted() {}

    /** The position just past the literal that opens at {@code start}. */
    static int end(String source, int start) {
        char quote = source.charAt(start);
        int at = start + 1;
        while (at < source.length() && source.charAt(at) != quote) {
            at += source.charAt(at) == '\\' ? 2 : 1;
        }
        if (at >= source.length()) {
            throw new Fault("a string is not closed; add its " + quote);
        }
        return at + 1;
    }

    static String unescape(String body) {
        if (body.indexOf('\\') < 0) {
            return body;
        }
        return Formats.replaceAll(ESCAPE, body, found -> {
            if (found.group(3) == null) {
                return Character.toString(
                        found.group(1) != null
                                ? Integer.parseInt(found.group(1), 8)
                                : Integer.parseInt(found.group(2).substring(1), 16));
            }
            int named = "\\'\"abfnrtv".indexOf(found.group(3));
            if (named >= 0) {
                return "\\'\"\007\b\f\n\r\t\013".substring(named, named + 1);
            } else if ("xuUN".contains(found.group(3))) {
                throw new Fault("cannot read the escape " + found.group() + " in a string; double the backslash");
            }
            return found.group(3).equals("\n") ? "" : found.group();
        });
    }
}
