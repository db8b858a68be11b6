package io.idlewind.engine.template;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's arithmetic. An int is a {@link BigInteger} or a {@link Boolean}, and a float is a {@link Double}. */
final class Numbers {
    // Python itself refuses to print an int of more than 4,300 digits.
    private static final int MAX_DIGITS = 4300;
    private static final int MAX_BITS = 14_284;
    private static final Pattern INT = Pattern.compile("[+-]?+\\w++");
    private static final Pattern FLOAT = Pattern.compile("[+-]?(\\d+\\.?\\d*+|\\.\\d+)(e[+-]?\\d+)?");
    private static final Pattern SEPARATOR = Pattern.compile("(?<=[0-9a-z])_(?=[0-9a-z])");
    private static final Pattern DIGIT_SEPARATOR = Pattern.compile("(?<=\\d)_(?=\\d)");

    private Numbers() {}

    static BigInteger of(long value) {
        return BigInteger.valueOf(value);
    }

    static boolean isInteger(Object value) {
        return value instanceof BigInteger || value instanceof Boolean;
    }

    static boolean isNumber(Object value) {
        return isInteger(value) || value instanceof Double;
    }

    static boolean isNan(Object value) {
        return value instanceof Double real && real.isNaN();
    }

    static BigInteger integer(Object value) {
        Object plain = Data.peel(value);
        if (plain instanceof BigInteger integer) {
            return integer;
        } else if (plain instanceof Boolean flag) {
            return of(flag ? 1 : 0);
        }
        throw Py.expected("a whole number", plain);
    }

    static int toInt(Object value) {
        return integer(value).intValueExact();
    }

    static double real(Object value) {
        Object plain = Data.peel(value);
        if (!isNumber(plain)) {
            throw Py.expected("a number", plain);
        }
        return plain instanceof Double real ? real : finite(integer(plain).doubleValue());
    }

    static BigDecimal exact(Object value) {
        return isInteger(Data.peel(value)) ? new BigDecimal(integer(value)) : new BigDecimal(finite(real(value)));
    }

    static int compare(Object a, Object b) {
        if (isNan(a) || isNan(b)) {
            throw Fault.unsupported("ordering nan");
        }
        return (a instanceof Double x && x.isInfinite()) || (b instanceof Double y && y.isInfinite())
                ? Double.compare(real(a), real(b))
                : exact(a).compareTo(exact(b));
    }

    static Object apply(String operator, Object a, Object b) {
        if ((operator.startsWith("/") || operator.equals("%")) && !Py.isTrue(b)) {
            throw new Fault("division by zero");
        }
        return isInteger(a) && isInteger(b)
                ? onIntegers(operator, integer(a), integer(b))
                : onReals(operator, real(a), real(b));
    }

    /** Rounds the exact binary value, so that 2.675 gives 2.67. */
    static Object round(Object value, int digits) {
        if (value instanceof Double real && !Double.isFinite(real)) {
            return real;
        }
        BigDecimal rounded = exact(value).setScale(Math.clamp(digits, -MAX_DIGITS, MAX_DIGITS), RoundingMode.HALF_EVEN);
        return value instanceof Double real
                ? (Object) Math.copySign(rounded.doubleValue(), real)
                : rounded.toBigInteger();
    }

    /** As {@code int(text, base)}, where base 0 reads the base from a prefix; null if the text is no such number. */
    static @Nullable BigInteger parseInteger(String text, int base) {
        Long plain = (base == 0 || base == 10) && !text.startsWith("0") && !text.startsWith("-")
                ? Longs.tryParse(text)
                : null;
        if (plain != null) {
            return of(plain);
        }
        String written = normalize(text);
        if (!INT.matcher(written).matches() || written.length() > MAX_DIGITS) {
            return null;
        }
        String digits = SEPARATOR
                .matcher(CharMatcher.anyOf("+-").trimLeadingFrom(written))
                .replaceAll("");
        int prefixed =
                Map.of("0x", 16, "0o", 8, "0b", 2).getOrDefault(digits.substring(0, Math.min(2, digits.length())), 0);
        boolean hasPrefix = prefixed != 0 && (base == 0 || base == prefixed);
        try {
            BigInteger value = hasPrefix
                    ? new BigInteger(digits.substring(2), prefixed)
                    : new BigInteger(digits, base == 0 ? 10 : base);
            if (base == 0 && !hasPrefix && digits.startsWith("0") && value.signum() != 0) {
                return null;
            }
            return written.startsWith("-") ? value.negate() : value;
        } catch (NumberFormatException _) {
            return null;
        }
    }

    /** As {@code float(text)}; null if the text is no number. */
    static @Nullable Double parseReal(String text) {
        String written = DIGIT_SEPARATOR.matcher(normalize(text)).replaceAll("");
        if (written.matches("[+-]?(inf|infinity|nan)")) {
            return Double.valueOf(written.replaceAll("inf.*", "Infinity").replace("nan", "NaN"));
        }
        return written.length() <= MAX_DIGITS && FLOAT.matcher(written).matches() ? Double.valueOf(written) : null;
    }

    private static String normalize(String text) {
        StringBuilder ascii = new StringBuilder();
        Py.SPACE
                .trimFrom(text)
                .toLowerCase(Locale.ROOT)
                .codePoints()
                .forEach(c -> ascii.appendCodePoint(Character.isDigit(c) ? '0' + Character.digit(c, 10) : c));
        return ascii.toString();
    }

    private static Object onIntegers(String operator, BigInteger a, BigInteger b) {
        return switch (operator) {
            case "+" -> bounded(a.add(b));
            case "-" -> bounded(a.subtract(b));
            case "*" -> bounded(a.multiply(b));
            case "/" ->
                a.signum() == 0
                        ? 0.0 * b.signum()
                        : finite(new BigDecimal(a)
                                .divide(new BigDecimal(b), new MathContext(80))
                                .doubleValue());
            case "//" -> floorDivide(a, b);
            case "%" -> a.subtract(floorDivide(a, b).multiply(b));
            default -> b.signum() < 0 ? onReals(operator, real(a), real(b)) : power(a, b.intValueExact());
        };
    }

    private static BigInteger floorDivide(BigInteger a, BigInteger b) {
        return new BigDecimal(a)
                .divide(new BigDecimal(b), 0, RoundingMode.FLOOR)
                .toBigInteger();
    }

    private static BigInteger power(BigInteger base, int exponent) {
        if ((base.abs().bitLength() - 1L) * exponent > MAX_BITS) {
            throw tooLarge();
        }
        return bounded(base.pow(exponent));
    }

    private static Object onReals(String operator, double a, double b) {
        return switch (operator) {
            case "+" -> a + b;
            case "-" -> a - b;
            case "*" -> a * b;
            case "/" -> a / b;
            case "%" -> modulo(a, b);
            case "//" -> {
                double near = (a - a % b) / b - (modulo(a, b) == a % b ? 0 : 1);
                double quotient = near - Math.floor(near) > 0.5 ? Math.ceil(near) : Math.floor(near);
                yield quotient == 0 ? Math.copySign(0.0, a / b) : quotient;
            }
            default -> finite(StrictMath.pow(a, b));
        };
    }

    private static double modulo(double a, double b) {
        double rest = a % b;
        if (rest == 0) {
            return Math.copySign(0.0, b);
        }
        return (rest < 0) == (b < 0) ? rest : rest + b;
    }

    private static BigInteger bounded(BigInteger value) {
        Budget.work(value.bitLength() / Long.SIZE);
        if (value.bitLength() > MAX_BITS) {
            throw tooLarge();
        }
        return value;
    }

    private static Fault tooLarge() {
        return new Fault("the number passes the limit of " + MAX_DIGITS + " digits");
    }

    private static double finite(double value) {
        if (!Double.isFinite(value)) {
            throw new Fault("the result is not a finite real number");
        }
        return value;
    }
}
