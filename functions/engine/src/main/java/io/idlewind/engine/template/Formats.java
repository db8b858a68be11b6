package io.idlewind.engine.template;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python's two ways of formatting: {@code '%05d' % n} and {@code '{:05d}'.format(n)}. */
final class Formats {
    private static final Pattern PERCENT =
            Pattern.compile("%(?:\\(([^)]*+)\\))?([-+ 0#]*+)(\\d*+)(?:\\.(\\d*+))?[hlL]?(.?)", Pattern.DOTALL);
    private static final Pattern BRACES =
            Pattern.compile("\\{\\{|}}|\\{([^{}!:]*+)(?:!([rs]))?(?::((?:[^{}]|\\{\\w*+})*+))?}|[{}]");
    private static final Pattern FIELD_STEP = Pattern.compile("\\.(\\w+)|\\[([^]]+)]|.");
    private static final Pattern SPEC = Pattern.compile(
            "(?:(.)?([<>=^]))?([-+ ])?(#)?(0)?(\\d*+)([,_])?(?:\\.(\\d++))?([bdeEfFgGosxX%])?", Pattern.DOTALL);
    private static final int MAX_PRECISION = 1000;

    /** How a number is written. A precision of -1 and a type of ' ' stand for none. */
    private record Style(
            String fill,
            char align,
            String sign,
            boolean prefix,
            int width,
            String grouping,
            int precision,
            char type) {}

    private final Args args;
    private int nextIndex;
    private boolean numbered;

    private Formats(Args args) {
        this.args = args;
    }

    static String percent(Object format, Object operand) {
        if (format instanceof Markup) {
            throw Fault.unsupported("formatting after safe, escape or tojson");
        }
        Iterator<Object> values = (operand instanceof Items items && items.kind == Items.Kind.TUPLE
                        ? items.values
                        : List.of(operand))
                .iterator();
        String text = replaceAll(PERCENT, Py.text(format), found -> {
            if (found.group().equals("%%")) {
                return "%";
            } else if (found.group(1) != null) {
                return convert(
                        found,
                        Py.defined(requireNonNullElse(
                                Py.dict(operand).get(found.group(1)),
                                new Undefined("the format's '" + found.group(1) + "' is not given"))));
            } else if (!values.hasNext()) {
                throw new Fault("the format has more fields than values; double a percent sign to print it");
            }
            return convert(found, values.next());
        });
        if (values.hasNext() && !(operand instanceof Dict)) {
            throw new Fault("the format has fewer fields than values; add a field for each");
        }
        return text;
    }

    static String braces(String format, Args args) {
        return new Formats(args).fill(format);
    }

    static String replaceAll(Pattern pattern, String text, Function<Matcher, String> replacement) {
        StringBuilder out = new StringBuilder();
        int copied = 0;
        for (Matcher found = pattern.matcher(text); found.find(); copied = found.end()) {
            Budget.work(4);
            out.append(text, copied, found.start()).append(replacement.apply(found));
            Budget.checkLength(out.length());
        }
        return out.append(text, copied, text.length()).toString();
    }

    private static String convert(Matcher field, Object value) {
        String flags = field.group(2);
        int width = size(field.group(3));
        int precision = field.group(4) == null ? -1 : size(field.group(4));
        String type = field.group(5);
        char align = flags.contains("-") ? '<' : '>';
        if (type.equals("s") || type.equals("r")) {
            return StringMethods.pad(
                    cut(type.equals("s") ? Printer.str(value) : Printer.repr(value), precision), width, " ", align);
        } else if (!type.matches("[diuoxXeEfFgG]")) {
            throw new Fault("'" + field.group()
                    + "' is not a format that templates support; double a percent sign to print it");
        }
        boolean whole = "diu".contains(type);
        boolean zeros = flags.contains("0") && align == '>';
        String sign = flags.contains("+") ? "+" : flags.replaceAll("[^ ]", "").replaceAll(" +", " ");
        return number(
                whole ? Numbers.exact(value).toBigInteger() : value,
                new Style(
                        zeros ? "0" : " ",
                        zeros ? '=' : align,
                        sign,
                        flags.contains("#"),
                        width,
                        "",
                        precision,
                        whole ? 'd' : type.charAt(0)));
    }

    private String fill(String format) {
        return replaceAll(BRACES, format, found -> {
            if (found.group(1) == null) {
                if (found.group().length() == 1) {
                    throw new Fault("the format has a stray '" + found.group() + "'; double it to print a brace");
                }
                return found.group().substring(1);
            }
            Object value = field(found.group(1));
            if (found.group(2) != null) {
                value = found.group(2).equals("r") ? Printer.repr(value) : Printer.str(value);
            }
            return format(value, fill(requireNonNullElse(found.group(3), "")));
        });
    }

    private Object field(String path) {
        int end = CharMatcher.anyOf(".[").indexIn(path + ".");
        String name = path.substring(0, end);
        Object value;
        if (name.matches("\\d*")) {
            int index = name.isEmpty() ? nextIndex++ : size(name);
            numbered |= !name.isEmpty();
            if (index >= args.positional().size() || (numbered && nextIndex > 0)) {
                throw new Fault(
                        "the format's fields do not match its values; give one value for each {}, and number all fields or none");
            }
            value = args.positional().get(index);
        } else {
            value = args.get(name);
        }
        for (Matcher step = FIELD_STEP.matcher(path.substring(end)); step.find(); ) {
            if (step.group(1) != null) {
                value = Access.attribute(value, step.group(1));
            } else if (step.group(2) != null) {
                value = Access.item(value, SequenceFilters.keyOf(step.group(2)));
            } else {
                throw new Fault("'{" + path + "}' is not a format field; double a brace to print it");
            }
        }
        return value;
    }

    private static String format(Object value, String spec) {
        if (spec.isEmpty()) {
            return Printer.str(value);
        } else if (value instanceof Moment moment) {
            return moment.pendulum() && !spec.contains("%")
                    ? PendulumFormat.format(moment, spec)
                    : Strftime.format(moment, spec);
        }
        Matcher parts = SPEC.matcher(spec);
        if (!parts.matches()) {
            throw new Fault("'" + spec + "' is not a format that templates support; write one such as 05d, .2f or >10");
        }
        boolean text = value instanceof String || value instanceof Markup;
        boolean zeros = parts.group(5) != null;
        Style style = new Style(
                requireNonNullElse(parts.group(1), zeros ? "0" : " "),
                requireNonNullElse(parts.group(2), text ? "<" : (zeros ? "=" : ">"))
                        .charAt(0),
                requireNonNullElse(parts.group(3), ""),
                parts.group(4) != null,
                size(parts.group(6)),
                requireNonNullElse(parts.group(7), ""),
                parts.group(8) == null ? -1 : size(parts.group(8)),
                requireNonNullElse(parts.group(9), " ").charAt(0));
        if (text
                && " s".indexOf(style.type) >= 0
                && style.align != '='
                && !style.prefix
                && (style.sign + style.grouping).isEmpty()) {
            return StringMethods.pad(cut(Py.text(value), style.precision), style.width, style.fill, style.align);
        } else if (!Numbers.isNumber(value) || style.type == 's' || (style.precision >= 0 && isWhole(value, style))) {
            throw new Fault("the format '" + spec + "' does not fit a " + Py.type(value) + "; convert the value first");
        }
        return number(value, style);
    }

    private static boolean isWhole(Object value, Style style) {
        return "bdoxX".indexOf(style.type) >= 0 || (style.type == ' ' && Numbers.isInteger(value));
    }

    private static String number(Object value, Style style) {
        boolean whole = isWhole(value, style);
        boolean decimal = "boxX".indexOf(style.type) < 0;
        if (style.precision > MAX_PRECISION || (style.prefix && !whole) || (!decimal && !style.grouping.isEmpty())) {
            throw Fault.unsupported("this number format");
        }
        boolean negative = whole ? Numbers.integer(value).signum() < 0 : Math.copySign(1, Numbers.real(value)) < 0;
        String lead =
                (negative ? "-" : style.sign.replace("-", "")) + (style.prefix && !decimal ? "0" + style.type : "");
        String digits = whole
                ? StringMethods.pad(
                        Numbers.integer(value)
                                .abs()
                                .toString(decimal ? 10 : Map.of('b', 2, 'o', 8).getOrDefault(style.type, 16)),
                        style.precision,
                        "0",
                        '>')
                : real(Math.abs(Numbers.real(value)), style);
        digits = Character.isUpperCase(style.type) ? digits.toUpperCase(Locale.ROOT) : digits;
        int inner = style.align == '=' ? style.width - lead.length() : 0;
        if (!style.grouping.isEmpty()) {
            digits = group(digits, style.grouping, style.fill.equals("0") ? inner : 0);
        }
        return StringMethods.pad(
                lead + StringMethods.pad(digits, inner, style.fill, '>'), style.width, style.fill, style.align);
    }

    private static String real(double value, Style style) {
        int precision = style.precision < 0 ? 6 : style.precision;
        BigDecimal exact = Numbers.exact(style.type == '%' ? value * 100 : value);
        return switch (Character.toLowerCase(style.type)) {
            case 'f', '%' ->
                exact.setScale(precision, RoundingMode.HALF_EVEN).toPlainString() + (style.type == '%' ? "%" : "");
            case 'e' -> Printer.scientific(exact, precision);
            case 'g' -> general(exact, Math.max(1, precision), 0);
            default -> style.precision < 0 ? Printer.real(value) : general(exact, Math.max(1, precision), 1);
        };
    }

    private static String general(BigDecimal value, int digits, int leastDecimals) {
        BigDecimal rounded =
                value.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
        int exponent = Printer.exponent(rounded);
        return exponent < -4 || exponent >= digits - leastDecimals
                ? Printer.scientific(rounded, rounded.precision() - 1)
                : rounded.setScale(Math.max(leastDecimals, rounded.scale())).toPlainString();
    }

    /** Groups the digits before the point in threes, adding zeros up to the width. */
    private static String group(String number, String separator, int width) {
        Budget.checkLength(width);
        int point = CharMatcher.inRange('0', '9').negate().indexIn(number + ".");
        StringBuilder mirrored = new StringBuilder(number.substring(point)).reverse();
        for (int i = 0; i < point || mirrored.length() < width; i++) {
            mirrored.append(i > 0 && i % 3 == 0 ? separator : "")
                    .append(i < point ? number.charAt(point - 1 - i) : '0');
        }
        return mirrored.reverse().toString();
    }

    private static String cut(String text, int length) {
        return length < 0 || length >= Py.length(text) ? text : text.substring(0, text.offsetByCodePoints(0, length));
    }

    private static int size(String digits) {
        return digits.length() > 9 ? Integer.MAX_VALUE : Integer.parseInt("0" + digits);
    }
}
