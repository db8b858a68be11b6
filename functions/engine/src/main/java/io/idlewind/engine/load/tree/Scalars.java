package io.idlewind.engine.load.tree;

import com.google.common.base.Splitter;
import io.idlewind.api.Times;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What PyYAML makes of an unquoted value. SnakeYAML differs: it takes {@code 1e3} for a number, for one. */
final class Scalars {
    // Longer runs of digits are no numbers that anyone means, and BigInteger reads them in quadratic time.
    private static final int LONGEST_NUMBER = 100;

    private static final Pattern WHOLE = Pattern.compile(
            "[-+]?(?:0b[01_]*[01]_*|0[0-7_]*|0x_*[0-9a-fA-F][0-9a-fA-F_]*|[1-9][0-9_]*(?::[0-5]?[0-9])*)");
    private static final Pattern FRACTION =
            Pattern.compile("(?:[-+]?[0-9][0-9_]*\\.[0-9_]*|\\.[0-9][0-9_]*)(?:[eE][-+][0-9]+)?");
    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d|\\d{4}-\\d\\d?-\\d\\d?(?:[Tt]|[ \\t]+)"
            + "\\d\\d?:\\d\\d:\\d\\d(?:\\.\\d+)?[ \\t]*(Z|[-+]\\d\\d?(?::\\d\\d)?)?");

    private Scalars() {}

    static @Nullable Object read(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> null;
            case "true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON" -> true;
            case "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF" -> false;
            default -> text.charAt(0) <= '9' && text.length() <= LONGEST_NUMBER ? numberOrTime(text) : text;
        };
    }

    /** A truth value in any of the ways that people write one, or null. */
    static @Nullable Boolean flag(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> null;
        };
    }

    private static Object numberOrTime(String text) {
        if (WHOLE.matcher(text).matches()) {
            BigInteger size = magnitude(text.replace("_", "").replace("+", "").replace("-", ""));
            BigInteger whole = text.startsWith("-") ? size.negate() : size;
            if (whole.bitLength() < Integer.SIZE) {
                return whole.intValue();
            }
            return whole.bitLength() < Long.SIZE ? (Object) whole.longValue() : whole;
        }
        if (FRACTION.matcher(text).matches()) {
            return Double.parseDouble(text.replace("_", ""));
        }
        Matcher time = TIME.matcher(text);
        return time.matches() ? time(text, time.group(1)) : text;
    }

    private static BigInteger magnitude(String digits) {
        if (digits.startsWith("0b") || digits.startsWith("0x")) {
            return new BigInteger(digits.substring(2), digits.charAt(1) == 'b' ? 2 : 16);
        }
        if (digits.startsWith("0")) {
            return new BigInteger(digits, 8);
        }
        BigInteger total = BigInteger.ZERO;
        for (String sixtieths : Splitter.on(':').split(digits)) {
            total = total.multiply(BigInteger.valueOf(60)).add(new BigInteger(sixtieths));
        }
        return total;
    }

    private static Object time(String text, @Nullable String offset) {
        try {
            OffsetDateTime time = Times.parse(text, ZoneOffset.UTC).atOffset(ZoneOffset.UTC);
            if (offset != null) {
                return time.withOffsetSameInstant(ZoneOffset.of(offset));
            }
            return text.contains(":") ? time.toLocalDateTime() : time.toLocalDate();
        } catch (IllegalArgumentException | DateTimeException _) {
            // Whatever wants a date here will say what is wrong with it.
            return text;
        }
    }
}
