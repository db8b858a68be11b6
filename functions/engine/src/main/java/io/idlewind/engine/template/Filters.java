package io.idlewind.engine.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Jinja's and Airflow's filters. Those for sequences are in {@link SequenceFilters}. */
final class Filters {
    private static final Signatures SCALAR = new Signatures("""
            upper lower capitalize title trim(chars) replace(old, new, count) center(width) format(*) wordcount
            indent(width, first, blank) truncate(length, killwords, end, leeway) urlencode e escape forceescape
            int(default, base) float(default) abs round(precision, method) tojson(indent)
            ds ds_nodash ts ts_nodash ts_nodash_with_tz""");
    private static final Signatures TRACKING = new Signatures(
            "default(default_value, boolean) d(default_value, boolean) safe string attr(name) length count");
    private static final Set<String> LEFT_OUT =
            Set.of("filesizeformat", "pprint", "striptags", "urlize", "wordwrap", "xmlattr");
    private static final Pattern TITLE_WORD =
            Pattern.compile("[^-\\s\\x1c-\\x1f({\\[<]+", Pattern.UNICODE_CHARACTER_CLASS);
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+");

    private Filters() {}

    static void check(String name) {
        if (LEFT_OUT.contains(name)) {
            throw Fault.unsupported("the filter '" + name + "'");
        } else if (!SCALAR.has(name) && !TRACKING.has(name) && !SequenceFilters.SIGNATURES.has(name)) {
            throw new Fault("there is no filter '" + name + "'; use one of Jinja's or Airflow's built-in filters");
        }
    }

    static Object apply(String name, Object value, Args args) {
        check(name);
        if (TRACKING.has(name)) {
            return tracking(name, value, TRACKING.bind(name, args));
        } else if (!SCALAR.has(name)) {
            return SequenceFilters.apply(name, value, SequenceFilters.SIGNATURES.bind(name, args));
        }
        return Budget.made(Data.through(
                args.withFirst(value),
                all -> scalar(name, all.positional().getFirst(), SCALAR.bind(name, all.withoutFirst()))));
    }

    private static Object tracking(String name, Object value, Args args) {
        return switch (name) {
            case "default", "d" ->
                value instanceof Undefined || (args.flag("boolean") && !Py.isTrue(value))
                        ? args.get("default_value", "")
                        : value;
            case "safe" -> Budget.made(new Markup(Printer.str(Data.plain(value))));
            case "string" ->
                Py.isText(value) ? value : new Output().print(value).toValue();
            case "attr" ->
                requireNonNullElse(
                        Access.ownAttribute(value, args.text("name")),
                        new Undefined("there is no attribute '" + args.text("name") + "'"));
            case "length", "count" ->
                Data.markIf(value instanceof Data || value instanceof Data.Mixed, Numbers.of(Py.length(value)));
            default -> throw Signatures.unhandled(name);
        };
    }

    private static Object scalar(String name, Object value, Args args) {
        return switch (name) {
            case "int" -> toInteger(Py.defined(value), args);
            case "float" -> toReal(Py.defined(value), args.get("default", 0.0));
            case "abs" -> abs(value);
            case "round" -> round(value, args.integer("precision", 0), args.text("method", "common"));
            case "tojson" -> JsonPrinter.toJson(value, args.get("indent", None.NONE));
            case "e", "escape" -> Markup.escape(value);
            case "urlencode" -> urlEncode(value);
            case "ds", "ds_nodash", "ts", "ts_nodash", "ts_nodash_with_tz" ->
                value == None.NONE ? value : stamp(name, value);
            default -> onText(name, value, Printer.str(value), args);
        };
    }

    private static Object onText(String name, Object value, String text, Args args) {
        Budget.scan(text);
        return switch (name) {
            case "upper" -> StringMethods.like(value, text.toUpperCase(Locale.ROOT));
            case "lower" -> StringMethods.like(value, text.toLowerCase(Locale.ROOT));
            case "capitalize" -> StringMethods.like(value, StringMethods.capitalize(text));
            case "title" ->
                Formats.replaceAll(TITLE_WORD, text, word -> {
                    int rest = word.group().offsetByCodePoints(0, 1);
                    return word.group().substring(0, rest).toUpperCase(Locale.ROOT)
                            + word.group().substring(rest).toLowerCase(Locale.ROOT);
                });
            case "trim" -> StringMethods.like(value, StringMethods.strip(text, args, true, true));
            case "replace" ->
                StringMethods.replace(
                        text, Printer.str(args.get("old")), Printer.str(args.get("new")), args.integer("count", -1));
            case "center" ->
                StringMethods.like(
                        value, StringMethods.center(text, Numbers.toInt(args.get("width", Numbers.of(80))), " "));
            case "format" -> Formats.percent(StringMethods.like(value, text), formatOperand(args));
            case "wordcount" -> Numbers.of(WORD.matcher(text).results().count());
            case "indent" -> StringMethods.like(value, indent(Py.text(value), args));
            case "truncate" -> truncate(value, args);
            case "forceescape" -> Markup.escape(text);
            default -> throw Signatures.unhandled(name);
        };
    }

    /** A date in one of the spellings that are both a filter and a name in the context. */
    static String stamp(String spelling, Object value) {
        if (!(value instanceof Moment moment)) {
            throw Py.expected("a date or datetime", value);
        }
        return switch (spelling) {
            case "ds" -> Strftime.format(moment, "%Y-%m-%d");
            case "ds_nodash" -> Strftime.format(moment, "%Y%m%d");
            case "ts" -> moment.iso("T", "auto");
            case "ts_nodash" -> Strftime.format(moment, "%Y%m%dT%H%M%S");
            case "ts_nodash_with_tz" -> moment.iso("T", "auto").replace("-", "").replace(":", "");
            default -> throw Signatures.unhandled(spelling);
        };
    }

    static Object abs(Object value) {
        if (value instanceof Delta delta) {
            return delta.withMicros(Math.abs(delta.micros()));
        }
        return Numbers.isInteger(value) ? Numbers.integer(value).abs() : (Object) Math.abs(Numbers.real(value));
    }

    private static Object formatOperand(Args args) {
        if (args.keywords().isEmpty()) {
            return Items.tuple(args.positional().toArray());
        } else if (!args.positional().isEmpty()) {
            throw new Fault("format takes values by position or by keyword, not both");
        }
        return ContainerMethods.update(new Dict(), args);
    }

    private static Object toInteger(Object value, Args args) {
        if (Numbers.isInteger(value)) {
            return Numbers.integer(value);
        }
        BigInteger whole = Py.isText(value) ? Numbers.parseInteger(Py.text(value), args.integer("base", 10)) : null;
        if (whole != null) {
            return whole;
        }
        return toReal(value, None.NONE) instanceof Double real
                        && (Double.isFinite(real) || (value instanceof Double && !real.isNaN()))
                ? Numbers.exact(real).toBigInteger()
                : args.get("default", BigInteger.ZERO);
    }

    private static Object toReal(Object value, Object fallback) {
        if (Numbers.isNumber(value)) {
            return Numbers.real(value);
        }
        return Py.isText(value) ? requireNonNullElse(Numbers.parseReal(Py.text(value)), fallback) : fallback;
    }

    private static Object round(Object value, int precision, String method) {
        if (method.equals("common")) {
            return Numbers.round(value, precision);
        } else if (!method.equals("ceil") && !method.equals("floor")) {
            throw new Fault("round has no method '" + method + "'; use common, ceil or floor");
        }
        Object scale = Numbers.apply("**", BigInteger.TEN, Numbers.of(precision));
        BigDecimal scaled = Numbers.exact(Numbers.apply("*", value, scale));
        return Numbers.apply(
                "/",
                scaled.setScale(0, method.equals("ceil") ? RoundingMode.CEILING : RoundingMode.FLOOR)
                        .toBigInteger(),
                scale);
    }

    private static String indent(String text, Args args) {
        Object width = args.get("width", Numbers.of(4));
        String indentation = Py.text(Py.isText(width) ? width : Operators.apply("*", " ", width));
        StringBuilder out = new StringBuilder(args.flag("first") ? indentation : "");
        List<String> lines = StringMethods.lines(text + "\n", false);
        out.append(lines.getFirst());
        for (String line : lines.subList(1, lines.size())) {
            out.append('\n')
                    .append(line.isEmpty() && !args.flag("blank") ? "" : indentation)
                    .append(line);
            Budget.checkLength(out.length());
        }
        return out.toString();
    }

    private static Object truncate(Object value, Args args) {
        String text = Py.text(value);
        String end = args.text("end", "...");
        int length = args.integer("length", 255);
        if (length < Py.length(end) || args.integer("leeway", 5) < 0) {
            throw new Fault("truncate needs a length that holds its ending, and a leeway of 0 or more");
        } else if (Py.length(text) <= (long) length + args.integer("leeway", 5)) {
            return value;
        }
        String kept = text.substring(0, text.offsetByCodePoints(0, length - Py.length(end)));
        boolean atWord = !args.flag("killwords") && kept.contains(" ");
        return Operators.apply(
                "+", StringMethods.like(value, atWord ? kept.substring(0, kept.lastIndexOf(' ')) : kept), end);
    }

    private static Object urlEncode(Object value) {
        if (!(value instanceof Dict || value instanceof Items)) {
            return quote(value).replace("+", "%20").replace("%2F", "/");
        }
        List<Object> fields = new ArrayList<>();
        for (Object pair : value instanceof Dict ? Py.pairs(value) : Py.iterate(value)) {
            List<Object> parts = Py.iterate(pair);
            if (parts.size() != 2) {
                throw Py.expected("a pair", pair);
            }
            fields.add(Budget.made(quote(parts.get(0)) + "=" + quote(parts.get(1))));
        }
        return SequenceFilters.join(fields, "&");
    }

    private static String quote(Object value) {
        StringBuilder out = new StringBuilder();
        for (byte b : Printer.str(value).getBytes(UTF_8)) {
            if (b > 0 && (Character.isLetterOrDigit(b) || "_.-~ ".indexOf(b) >= 0)) {
                out.append(b == ' ' ? '+' : (char) b);
            } else {
                out.append('%').append(HexFormat.of().withUpperCase().toHexDigits(b));
            }
            Budget.checkLength(out.length());
        }
        return out.toString();
    }
}
