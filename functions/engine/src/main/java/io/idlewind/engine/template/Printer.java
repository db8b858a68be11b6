package io.idlewind.engine.template;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.HexFormat;

/** Python's {@code str} and {@code repr}, for values with no marks. */
final class Printer {
    private final StringBuilder out = new StringBuilder();

    private Printer() {}

    static String str(Object value) {
        return switch (value) {
            case String text -> text;
            case Markup(String text) -> text;
            case PyObject object -> object.str();
            default -> Undefined.NO_ELSE.equals(value) ? "" : repr(value);
        };
    }

    static String repr(Object value) {
        Printer printer = new Printer();
        printer.write(value);
        return printer.out.toString();
    }

    /** The shortest digits that read back as the same float, laid out as Python does. */
    static String real(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value).replace("Infinity", "inf").replace("NaN", "nan");
        } else if (value == 0) {
            return Double.toString(value);
        }
        BigDecimal printed = BigDecimal.valueOf(value).stripTrailingZeros();
        // Java prints two digits even where one would do: 4.9E-324 for Python's 5e-324.
        BigDecimal oneDigit = printed.round(new MathContext(1, RoundingMode.HALF_EVEN));
        BigDecimal shortest = oneDigit.doubleValue() == value ? oneDigit : printed;
        Budget.work(shortest.precision());
        int exponent = exponent(shortest);
        if (exponent < -4 || exponent >= 16) {
            return scientific(shortest, shortest.precision() - 1);
        }
        return shortest.setScale(Math.max(1, shortest.scale())).toPlainString();
    }

    static int exponent(BigDecimal value) {
        return value.signum() == 0 ? 0 : value.precision() - value.scale() - 1;
    }

    static String scientific(BigDecimal value, int decimals) {
        BigDecimal rounded = value.round(new MathContext(decimals + 1, RoundingMode.HALF_EVEN));
        int exponent = exponent(rounded);
        return rounded.movePointLeft(exponent)
                        .setScale(decimals, RoundingMode.HALF_EVEN)
                        .toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + padded(Math.abs(exponent), 2);
    }

    static String padded(long number, int width) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    private void write(Object value) {
        Budget.work(1);
        switch (value) {
            case String text -> quote(text);
            case Markup(String text) -> out.append("Markup(").append(repr(text)).append(')');
            case Boolean flag -> out.append(flag ? "True" : "False");
            case BigInteger integer -> out.append(integer);
            case Double real -> out.append(real(real));
            case Items items -> writeItems(items);
            case Dict dict -> writeAll("{", dict.entries(), "}");
            case Dict.Entry entry -> {
                write(entry.key());
                out.append(": ");
                write(entry.value());
            }
            case PyObject object -> out.append(object.repr());
            case None _ -> out.append("None");
            case Undefined undefined -> throw undefined.fault();
            // Printing here would drop the value's mark as data.
            default -> throw new Fault("conf and XCom values cannot be reached this way; pass the value itself");
        }
        Budget.checkLength(out.length());
    }

    private void writeItems(Items items) {
        switch (items.kind) {
            case LIST -> writeAll("[", items.values, "]");
            case TUPLE -> {
                if (!items.fields.isEmpty() && !items.fields.contains("grouper")) {
                    throw new Fault("a named tuple cannot be printed; use one of " + items.fields);
                }
                writeAll("(", items.values, items.values.size() == 1 ? ",)" : ")");
            }
            case RANGE, GENERATOR ->
                throw new Fault("a " + Py.type(items) + " cannot be printed; add | list or | join");
            default -> writeAll(Py.type(items) + "([", items.values, "])");
        }
    }

    private void writeAll(String open, Collection<?> values, String close) {
        out.append(open);
        String separator = "";
        for (Object value : values) {
            out.append(separator);
            write(value);
            separator = ", ";
        }
        out.append(close);
    }

    private void quote(String text) {
        char quote = text.contains("'") && !text.contains("\"") ? '"' : '\'';
        out.append(quote);
        text.codePoints().forEach(c -> {
            int named = "\n\r\t\\".indexOf(c);
            if (named >= 0 || c == quote) {
                out.append('\\').append(named >= 0 ? "nrt\\".charAt(named) : quote);
            } else if (isPrintable(c)) {
                out.appendCodePoint(c);
            } else if (c <= 0xff) {
                out.append("\\x").append(HexFormat.of().toHexDigits(c, 2));
            } else {
                out.append(c <= 0xffff ? "\\u" : "\\U").append(HexFormat.of().toHexDigits(c, c <= 0xffff ? 4 : 8));
            }
            Budget.checkLength(out.length());
        });
        out.append(quote);
    }

    private static boolean isPrintable(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.UNASSIGNED,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR,
                    Character.SPACE_SEPARATOR -> c == ' ';
            default -> true;
        };
    }
}
