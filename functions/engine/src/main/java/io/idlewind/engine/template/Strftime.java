package io.idlewind.engine.template;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.regex.Pattern;

/** {@code strftime} as Python gives it on Linux, in the C locale. */
final class Strftime {
    static final List<String> MONTHS = List.of(
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December");
    static final List<String> DAYS =
            List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");

    private static final Pattern DIRECTIVE = Pattern.compile("%(-?)(:z|.?)", Pattern.DOTALL);

    private Strftime() {}

    static String format(Moment time, String format) {
        return Formats.replaceAll(
                DIRECTIVE,
                format,
                found -> directive(time, found.group(2), found.group(1).isEmpty()));
    }

    private static String directive(Moment time, String letter, boolean padded) {
        LocalDateTime local = time.local();
        int two = padded ? 2 : 0;
        int weekday = DateMethods.weekday(local);
        int hourOfTwelve = (local.getHour() + 11) % 12 + 1;
        return switch (letter) {
            case "Y" -> Printer.padded(local.getYear(), 2 * two);
            case "y" -> Printer.padded(local.getYear() % 100, two);
            case "C" -> Printer.padded(local.getYear() / 100, two);
            case "G" -> Printer.padded(local.get(IsoFields.WEEK_BASED_YEAR), 2 * two);
            case "g" -> Printer.padded(local.get(IsoFields.WEEK_BASED_YEAR) % 100, two);
            case "V" -> Printer.padded(local.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), two);
            case "U" -> Printer.padded((local.getDayOfYear() + 6 - (weekday + 1) % 7) / 7, two);
            case "W" -> Printer.padded((local.getDayOfYear() + 6 - weekday) / 7, two);
            case "m" -> Printer.padded(local.getMonthValue(), two);
            case "d" -> Printer.padded(local.getDayOfMonth(), two);
            case "j" -> Printer.padded(local.getDayOfYear(), padded ? 3 : 0);
            case "H" -> Printer.padded(local.getHour(), two);
            case "I" -> Printer.padded(hourOfTwelve, two);
            case "M" -> Printer.padded(local.getMinute(), two);
            case "S" -> Printer.padded(local.getSecond(), two);
            case "f" -> Printer.padded(local.get(ChronoField.MICRO_OF_SECOND), 6);
            case "e" -> spaced(local.getDayOfMonth(), two);
            case "k" -> spaced(local.getHour(), two);
            case "l" -> spaced(hourOfTwelve, two);
            case "u" -> Integer.toString(weekday + 1);
            case "w" -> Integer.toString((weekday + 1) % 7);
            case "A" -> DAYS.get(weekday);
            case "a" -> DAYS.get(weekday).substring(0, 3);
            case "B" -> MONTHS.get(local.getMonthValue() - 1);
            case "b", "h" -> MONTHS.get(local.getMonthValue() - 1).substring(0, 3);
            case "p" -> local.getHour() < 12 ? "AM" : "PM";
            case "P" -> local.getHour() < 12 ? "am" : "pm";
            case "z" -> time.offsetText("");
            case ":z" -> time.offsetText(":");
            case "Z" -> Zone.abbreviation(time);
            // The C library ignores the value's zone here, and Airflow's hosts run in UTC.
            case "s" -> Long.toString(local.toEpochSecond(ZoneOffset.UTC));
            case "F" -> format(time, "%Y-%m-%d");
            case "T", "X" -> format(time, "%H:%M:%S");
            case "R" -> format(time, "%H:%M");
            case "r" -> format(time, "%I:%M:%S %p");
            case "D", "x" -> format(time, "%m/%d/%y");
            case "c" -> format(time, "%a %b %e %T %Y");
            case "n" -> "\n";
            case "t" -> "\t";
            case "%" -> "%";
            default -> throw new Fault("strftime has no directive '%" + letter + "'; write %% for a percent sign");
        };
    }

    private static String spaced(int number, int width) {
        return StringMethods.pad(Integer.toString(number), width, " ", '>');
    }
}
