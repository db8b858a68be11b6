package io.idlewind.engine.template;

import com.google.common.collect.Iterables;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Python's {@code strptime}, with the same leniency about widths, letter case and spaces. */
final class Strptime {
    private static final Pattern PART = Pattern.compile("%(.?)|(\\s+)|.", Pattern.DOTALL);

    private final List<String> letters = new ArrayList<>();
    private final Map<String, String> fields = new HashMap<>();

    private Strptime() {}

    static Moment parse(String text, String format) {
        return new Strptime().read(text, format);
    }

    private Moment read(String text, String format) {
        Matcher found = Pattern.compile(Formats.replaceAll(PART, format, this::pattern), Pattern.CASE_INSENSITIVE)
                .matcher(text);
        if (!found.lookingAt() || found.end() < text.length()) {
            throw new Fault("the time '" + text + "' does not match the format '" + format + "'");
        }
        for (int i = 0; i < letters.size(); i++) {
            fields.put(letters.get(i), found.group(i + 1).strip().toUpperCase(Locale.ROOT));
        }
        int shortYear = number("y", 0);
        int year = number("Y", fields.containsKey("y") ? shortYear + (shortYear < 69 ? 2000 : 1900) : 1900);
        String monthName = fields.getOrDefault("B", fields.get("b"));
        int month = monthName == null
                ? number("m", 1)
                : 1 + Iterables.indexOf(Strftime.MONTHS, each -> each.regionMatches(true, 0, monthName, 0, 3));
        LocalDate day = fields.containsKey("j")
                ? LocalDate.of(year, 1, 1).plusDays(number("j", 1) - 1L)
                : LocalDate.of(year, month, number("d", 1));
        int hour = fields.containsKey("I")
                ? number("I", 0) % 12 + ("PM".equals(fields.get("p")) ? 12 : 0)
                : number("H", 0);
        int nanos = Integer.parseInt(StringMethods.pad(fields.getOrDefault("f", ""), 9, "0", '<'));
        String offset = fields.get("z");
        return Moment.datetime(
                day.atTime(hour, number("M", 0), number("S", 0), nanos), offset == null ? null : ZoneOffset.of(offset));
    }

    private String pattern(Matcher part) {
        String letter = part.group(1);
        if (letter == null) {
            return part.group(2) == null ? Pattern.quote(part.group()) : "\\s++";
        } else if (letter.equals("%")) {
            return letter;
        } else if (letters.contains(letter)) {
            throw new Fault("the format has %" + letter + " twice");
        }
        letters.add(letter);
        String choices = switch (letter) {
            case "Y" -> "\\d{4}";
            case "y" -> "\\d\\d";
            case "m", "I" -> "1[0-2]|0[1-9]|[1-9]";
            case "d" -> "3[01]|[12]\\d|0[1-9]|[1-9]| [1-9]";
            case "j" -> "36[0-6]|3[0-5]\\d|[12]\\d\\d|0[1-9]\\d|00[1-9]|[1-9]\\d|0[1-9]|[1-9]";
            case "H" -> "2[0-3]|[01]\\d|\\d";
            case "M", "S" -> "[0-5]\\d|\\d";
            case "f" -> "\\d{1,6}";
            case "p" -> "AM|PM";
            case "z" -> "[+-]\\d\\d:?[0-5]\\d|(?-i:Z)";
            case "Z" -> "UTC|GMT";
            case "A", "a", "B", "b" ->
                (letter.equalsIgnoreCase("A") ? Strftime.DAYS : Strftime.MONTHS)
                        .stream()
                                .map(name -> Character.isLowerCase(letter.charAt(0)) ? name.substring(0, 3) : name)
                                .collect(Collectors.joining("|"));
            default -> throw Fault.unsupported("reading '%" + letter + "' in a date");
        };
        return "(" + choices + ")";
    }

    private int number(String letter, int fallback) {
        String digits = fields.get(letter);
        return digits == null ? fallback : Integer.parseInt(digits);
    }
}
