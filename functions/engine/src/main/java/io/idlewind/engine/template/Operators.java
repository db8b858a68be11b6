package io.idlewind.engine.template;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;

/** The binary operators, on any values. */
final class Operators {
    private Operators() {}

    static Object apply(String operator, Object left, Object right) {
        Object a = Data.peel(left);
        Object b = Data.peel(right);
        if (operator.equals("~") || (operator.equals("+") && a instanceof String && b instanceof String)) {
            return new Output().print(left).print(right).toValue();
        } else if (operator.equals("+")
                && a instanceof Items x
                && b instanceof Items y
                && x.kind == y.kind
                && x.isListOrTuple()) {
            List<Object> joined = Py.iterate(left);
            joined.addAll(Py.iterate(right));
            return new Items(x.kind, joined);
        }
        return Budget.made(Data.through(
                Args.of(left, right),
                args -> onPlain(
                        operator, args.positional().get(0), args.positional().get(1))));
    }

    /** The unary {@code -} and {@code +}. */
    static Object sign(boolean negates, Object operand) {
        Object result = Data.peel(operand) instanceof RelativeDelta relative && negates
                ? relative.negate()
                : Data.peel(operand);
        if (result instanceof Delta || Numbers.isNumber(result)) {
            result = onPlain("*", result, Numbers.of(negates ? -1 : 1));
        } else if (!(result instanceof RelativeDelta)) {
            throw Py.expected("a number", operand);
        }
        return Data.markIf(operand instanceof Data, result);
    }

    static boolean compare(String operator, Object a, Object b) {
        return switch (operator) {
            case "==" -> Py.equal(a, b);
            case "!=" -> !Py.equal(a, b);
            case "<" -> Py.compare(a, b) < 0;
            case "<=" -> Py.compare(a, b) <= 0;
            case ">" -> Py.compare(a, b) > 0;
            case ">=" -> Py.compare(a, b) >= 0;
            case "in" -> Py.contains(b, a);
            case "not in" -> !Py.contains(b, a);
            default -> throw Signatures.unhandled(operator);
        };
    }

    private static Object onPlain(String operator, Object a, Object b) {
        if (Numbers.isNumber(a) && Numbers.isNumber(b)) {
            return Numbers.apply(operator, a, b);
        } else if (operator.equals("%") && Py.isText(a)) {
            return Formats.percent(a, b);
        } else if (operator.equals("+") && Py.isText(a) && Py.isText(b)) {
            return new Markup(Markup.escape(a).text() + Markup.escape(b).text());
        } else if (operator.equals("*") && isRepeatable(a) && Numbers.isInteger(b)) {
            return repeat(a, b);
        } else if (operator.equals("*") && isRepeatable(b) && Numbers.isInteger(a)) {
            return repeat(b, a);
        }
        Object result = a instanceof PyObject || b instanceof PyObject ? DateArithmetic.apply(operator, a, b) : null;
        if (result == null) {
            throw new Fault("cannot work out " + Py.type(a) + " " + operator + " " + Py.type(b)
                    + "; convert one side, or join text with ~");
        }
        return result;
    }

    private static boolean isRepeatable(Object value) {
        return Py.isText(value) || (value instanceof Items items && items.isListOrTuple());
    }

    private static Object repeat(Object value, Object times) {
        int count = Py.isTrue(value)
                ? Numbers.integer(times)
                        .max(BigInteger.ZERO)
                        .min(Numbers.of(Integer.MAX_VALUE))
                        .intValue()
                : 0;
        if (value instanceof Items items) {
            Budget.items((long) count * items.values.size());
            return new Items(
                    items.kind,
                    Collections.nCopies(count, items.values).stream()
                            .flatMap(List::stream)
                            .toList());
        }
        Budget.checkLength((long) count * Py.text(value).length());
        return StringMethods.like(value, Py.text(value).repeat(count));
    }
}
