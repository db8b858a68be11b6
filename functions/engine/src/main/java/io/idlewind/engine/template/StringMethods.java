package io.idlewind.engine.template;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The methods of Python's {@code str}. Positions and widths count code points. */
final class StringMethods {
    private static final Signatures METHODS = new Signatures("""
            upper lower title capitalize strip(chars) lstrip(chars) rstrip(chars) split(sep, maxsplit)
            rsplit(sep, maxsplit) splitlines(keepends) partition(sep) rpartition(sep) replace(old, new, count)
            startswith(prefix, start, end) endswith(prefix, start, end) find(sub, start, end) rfind(sub, start, end)
            index(sub, start, end) rindex(sub, start, end) count(sub, start, end) removeprefix(prefix)
            removesuffix(suffix) zfill(width) ljust(width, fillchar) rjust(width, fillchar) center(width, fillchar)
            format(*) isdigit isdecimal isnumeric isalpha isalnum isspace islower isupper isascii encode(*)""");
    private static final Pattern LINE_END = Pattern.compile("\\r\\n|[\\n\\r\\x0b\\f\\x1c-\\x1e\\x85\\u2028\\u2029]");

    private StringMethods() {}

    static @Nullable Builtin of(Object self, String name) {
        return METHODS.function(
                name,
                args -> self instanceof Markup markup
                        ? onMarkup(markup, name, args)
                        : Budget.made(call(Py.text(self), name, args)));
    }

    /** The text as the same kind of string as the model. */
    static Object like(Object model, String text) {
        return model instanceof Markup ? new Markup(text) : text;
    }

    static Object join(Object separator, Args args) {
        List<Object> parts = Py.iterate(args.bind("join", List.of("iterable")).get("iterable"));
        for (Object part : parts) {
            if (!Py.isText(part)) {
                throw new Fault("join() takes only strings, not " + Py.type(part)
                        + "; use the filter, as in items | join(',')");
            }
        }
        return SequenceFilters.join(parts, separator);
    }

    /** {@link String#indexOf}, charged for its worst case when the needle is long. */
    static int find(String text, String needle, int from) {
        int at = needle.length() > 64 ? chargedFind(text, needle, from) : text.indexOf(needle, from);
        Budget.work(1 + ((at < 0 ? text.length() : at) - from) / 32);
        return at;
    }

    private static int chargedFind(String text, String needle, int from) {
        for (int at = text.indexOf(needle.substring(0, 64), from);
                at >= 0;
                at = text.indexOf(needle.substring(0, 64), at + 1)) {
            Budget.scan(needle);
            if (text.startsWith(needle, at)) {
                return at;
            }
        }
        return -1;
    }

    static String replace(String text, String old, String replacement, int count) {
        StringBuilder out = new StringBuilder();
        int copied = 0;
        int at = find(text, old, 0);
        for (int done = 0; at >= 0 && done != count; done++) {
            out.append(text, copied, at).append(replacement);
            Budget.checkLength(out.length());
            copied = at + old.length();
            if (old.isEmpty()) {
                at = at < text.length() ? text.offsetByCodePoints(at, 1) : -1;
            } else {
                at = find(text, old, copied);
            }
        }
        return out.append(text, copied, text.length()).toString();
    }

    static String strip(String text, Args args, boolean left, boolean right) {
        String chars = args.text("chars", "");
        IntPredicate stripped = args.has("chars") ? c -> chars.indexOf(c) >= 0 : StringMethods::isSpace;
        int start = 0;
        int end = text.length();
        while (left && start < end && stripped.test(text.codePointAt(start))) {
            Budget.scan(chars);
            start += Character.charCount(text.codePointAt(start));
        }
        while (right && start < end && stripped.test(text.codePointBefore(end))) {
            Budget.scan(chars);
            end -= Character.charCount(text.codePointBefore(end));
        }
        return text.substring(start, end);
    }

    static List<String> lines(String text, boolean keepEnds) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        for (Matcher end = LINE_END.matcher(text); end.find(); start = end.end()) {
            Budget.items(2);
            lines.add(text.substring(start, keepEnds ? end.end() : end.start()));
        }
        if (start < text.length()) {
            lines.add(text.substring(start));
        }
        return lines;
    }

    /** Pads to the width, as a format's {@code <}, {@code >} or {@code ^} says. */
    static String pad(String text, int width, String fill, char align) {
        Budget.checkLength(width);
        int missing = Math.max(0, width - Py.length(text));
        int before = switch (align) {
            case '<' -> 0;
            case '^' -> missing / 2;
            default -> missing;
        };
        return fill.repeat(before) + text + fill.repeat(missing - before);
    }

    static String center(String text, int width, String fill) {
        // Unlike a format's ^, center() puts the odd character on the left if the width is odd.
        boolean leansRight = width % 2 == 1 && width > Py.length(text) && Py.length(text) % 2 == 0;
        return pad(leansRight ? fill + text : text, width, fill, '^');
    }

    static String capitalize(String text) {
        if (text.isEmpty()) {
            return text;
        }
        int first = text.codePointAt(0);
        String initial = Character.toString(first);
        if (Py.length(initial.toUpperCase(Locale.ROOT)) > 1) {
            throw Fault.unsupported("capitalizing '" + initial + "'");
        }
        return Character.toString(Character.toTitleCase(first))
                + text.toLowerCase(Locale.ROOT)
                        .substring(initial.toLowerCase(Locale.ROOT).length());
    }

    static boolean isAll(String text, IntPredicate wantedCase) {
        return text.codePoints().anyMatch(wantedCase)
                && text.codePoints().filter(StringMethods::isCased).allMatch(wantedCase);
    }

    // Markup's methods escape some of their arguments, and which ones depends on the version of MarkupSafe.
    private static Object onMarkup(Markup self, String name, Args args) {
        boolean escapes = name.equals("format")
                || args.keywords().values().stream()
                        .anyMatch(value -> value instanceof String text
                                && !Markup.escape(text).text().equals(text));
        if (escapes) {
            throw new Fault(name
                    + "() would escape its arguments after tojson, safe or escape; use a filter such as | replace");
        }
        Object result = Budget.made(call(self.text(), name, args));
        if (result instanceof Items items) {
            items.values.replaceAll(part -> new Markup(Py.text(part)));
        }
        return result instanceof String text ? new Markup(text) : result;
    }

    private static Object call(String text, String name, Args args) {
        Budget.scan(text);
        return switch (name) {
            case "upper" -> text.toUpperCase(Locale.ROOT);
            case "lower" -> text.toLowerCase(Locale.ROOT);
            case "capitalize" -> capitalize(text);
            case "title" -> title(text);
            case "strip", "lstrip", "rstrip" -> strip(text, args, !name.equals("rstrip"), !name.equals("lstrip"));
            case "split" ->
                Items.list(split(text, args.has("sep") ? args.text("sep") : null, args.integer("maxsplit", -1)));
            case "rsplit" ->
                Items.list(splitFromEnd(text, args.has("sep") ? args.text("sep") : null, args.integer("maxsplit", -1)));
            case "splitlines" -> Items.list(lines(text, args.flag("keepends")));
            case "partition", "rpartition" -> partition(text, args.text("sep"), name.equals("rpartition"));
            case "replace" -> replace(text, args.text("old"), args.text("new"), args.integer("count", -1));
            case "startswith", "endswith", "find", "rfind", "index", "rindex", "count" -> search(text, name, args);
            case "removeprefix" ->
                text.startsWith(args.text("prefix"))
                        ? text.substring(args.text("prefix").length())
                        : text;
            case "removesuffix" ->
                text.endsWith(args.text("suffix"))
                        ? text.substring(0, text.length() - args.text("suffix").length())
                        : text;
            case "zfill" -> {
                int sign = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
                yield text.substring(0, sign) + pad(text.substring(sign), args.integer("width") - sign, "0", '>');
            }
            case "ljust" -> pad(text, args.integer("width"), fill(args), '<');
            case "rjust" -> pad(text, args.integer("width"), fill(args), '>');
            case "center" -> center(text, args.integer("width"), fill(args));
            case "format" -> Formats.braces(text, args);
            case "islower" -> isAll(text, Character::isLowerCase);
            case "isupper" -> isAll(text, Character::isUpperCase);
            case "isascii" -> CharMatcher.ascii().matchesAllOf(text);
            case "encode" -> throw Fault.unsupported("encode(), like all bytes,");
            default -> !text.isEmpty() && text.codePoints().allMatch(c -> isOfClass(name, c));
        };
    }

    private static boolean isOfClass(String test, int c) {
        boolean otherNumber =
                Character.getType(c) == Character.OTHER_NUMBER || Character.getType(c) == Character.LETTER_NUMBER;
        if ((test.equals("isdigit") && otherNumber)
                || (test.equals("isnumeric") && (otherNumber || Character.isIdeographic(c)))) {
            throw Fault.unsupported(test + "() of '" + Character.toString(c) + "'");
        }
        return switch (test) {
            case "isalpha" -> Character.isLetter(c);
            case "isalnum" -> Character.isLetterOrDigit(c) || otherNumber;
            case "isspace" -> isSpace(c);
            default -> Character.isDigit(c);
        };
    }

    private static Object search(String text, String name, Args args) {
        Object start = args.get("start", None.NONE);
        String window = args.has("start") || args.has("end")
                ? Py.text(Access.slice(text, start, args.get("end", None.NONE), None.NONE))
                : text;
        int given = args.integer("start", 0);
        int offset = given < 0 ? Math.max(0, given + Py.length(text)) : given;
        // Not even the empty string is found in a window that ends before it starts.
        boolean exists = !window.isEmpty()
                || offset <= Py.length(Access.slice(text, None.NONE, args.get("end", None.NONE), None.NONE));
        if (name.endsWith("with")) {
            List<Object> choices = args.get("prefix") instanceof Items items && items.kind == Items.Kind.TUPLE
                    ? items.values
                    : List.of(args.get("prefix"));
            return exists
                    && choices.stream()
                            .map(Py::text)
                            .anyMatch(name.equals("startswith") ? window::startsWith : window::endsWith);
        }
        String sub = args.text("sub");
        if (name.equals("count")) {
            return Numbers.of(
                    exists
                            ? (sub.isEmpty()
                                    ? Py.length(window) + 1
                                    : split(window, sub, -1).size() - 1)
                            : 0);
        }
        int at = name.startsWith("r") ? findLast(window, sub) : find(window, sub, 0);
        if (exists && at >= 0) {
            return Numbers.of((long) offset + window.codePointCount(0, at));
        } else if (name.endsWith("index")) {
            throw new Fault(name + "() did not find the text; use find(), which gives -1");
        }
        return Numbers.of(-1);
    }

    private static int findLast(String text, String needle) {
        int at = find(reverse(text), reverse(needle), 0);
        return at < 0 ? at : text.length() - at - needle.length();
    }

    private static List<String> split(String text, @Nullable String separator, int limit) {
        if ("".equals(separator)) {
            throw new Fault("the separator is empty; use | list to get the characters");
        }
        List<String> parts = new ArrayList<>();
        int start = separator == null ? skipSpace(text, 0) : 0;
        while (parts.size() != limit) {
            int at = separator == null ? Py.SPACE.indexIn(text, start) : find(text, separator, start);
            if (at < 0) {
                break;
            }
            Budget.items(2);
            parts.add(text.substring(start, at));
            start = separator == null ? skipSpace(text, at) : at + separator.length();
        }
        if (separator != null || start < text.length()) {
            parts.add(text.substring(start));
        }
        Budget.allocate(text.length());
        return parts;
    }

    private static List<String> splitFromEnd(String text, @Nullable String separator, int limit) {
        List<String> mirrored = split(reverse(text), separator == null ? null : reverse(separator), limit);
        return mirrored.reversed().stream().map(StringMethods::reverse).toList();
    }

    private static Items partition(String text, String separator, boolean fromEnd) {
        List<String> parts = fromEnd ? splitFromEnd(text, separator, 1) : split(text, separator, 1);
        if (parts.size() == 2) {
            return Items.tuple(parts.get(0), separator, parts.get(1));
        }
        return fromEnd ? Items.tuple("", "", text) : Items.tuple(text, "", "");
    }

    private static String title(String text) {
        StringBuilder out = new StringBuilder();
        StringBuilder word = new StringBuilder();
        text.codePoints().forEach(c -> {
            if (isCased(c)) {
                word.appendCodePoint(c);
            } else {
                out.append(capitalize(word.toString())).appendCodePoint(c);
                word.setLength(0);
            }
        });
        return out + capitalize(word.toString());
    }

    private static String fill(Args args) {
        String fill = args.text("fillchar", " ");
        if (Py.length(fill) != 1) {
            throw new Fault("the fill must be exactly one character");
        }
        return fill;
    }

    private static int skipSpace(String text, int from) {
        int at = Py.SPACE.negate().indexIn(text, from);
        return at < 0 ? text.length() : at;
    }

    private static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    private static boolean isSpace(int c) {
        return Character.isBmpCodePoint(c) && Py.SPACE.matches((char) c);
    }

    private static boolean isCased(int c) {
        return Character.isLowerCase(c) || Character.isUpperCase(c) || Character.isTitleCase(c);
    }
}
