package io.idlewind.engine.template;

import java.math.BigInteger;
import java.util.Map;

/** Jinja's tests, as in {@code x is defined}. */
final class Tests {
    private static final Signatures SIGNATURES = new Signatures("""
            defined undefined none boolean true false integer float number string mapping sequence iterable callable
            escaped lower upper odd even divisibleby(num) sameas(other) in(seq) eq(other) equalto(other) ==(other)
            ne(other) !=(other) lt(other) lessthan(other) <(other) le(other) <=(other) gt(other) greaterthan(other)
            >(other) ge(other) >=(other)""");
    private static final Map<String, String> OPERATORS = Map.of(
            "eq",
            "==",
            "equalto",
            "==",
            "ne",
            "!=",
            "lt",
            "<",
            "lessthan",
            "<",
            "le",
            "<=",
            "gt",
            ">",
            "greaterthan",
            ">",
            "ge",
            ">=");

    private Tests() {}

    static void check(String name) {
        if (!SIGNATURES.has(name)) {
            throw new Fault("there is no test '" + name + "'; use one such as defined, none, string or divisibleby");
        }
    }

    static boolean apply(String name, Object marked, Args given) {
        check(name);
        Args args = SIGNATURES.bind(name, given);
        Object value = Data.peel(marked);
        return switch (name) {
            case "defined" -> !(value instanceof Undefined);
            case "undefined" -> value instanceof Undefined;
            case "none" -> value == None.NONE;
            case "boolean" -> value instanceof Boolean;
            case "true", "false" -> value instanceof Boolean flag && flag == name.equals("true");
            case "integer" -> value instanceof BigInteger;
            case "float" -> value instanceof Double;
            case "number" -> Numbers.isNumber(value);
            case "string" -> Py.isText(value);
            case "mapping" -> value instanceof Dict;
            case "sequence" ->
                Py.isText(value) || value instanceof Dict || (value instanceof Items items && items.isIndexed());
            case "iterable" -> Py.isText(Py.defined(value)) || value instanceof Dict || value instanceof Items;
            case "callable" ->
                Py.defined(value) instanceof Builtin
                        || value instanceof Macro
                        || (value instanceof Members module && module.constructor() != null);
            case "escaped" -> value instanceof Markup;
            case "lower" -> StringMethods.isAll(Printer.str(Data.plain(value)), Character::isLowerCase);
            case "upper" -> StringMethods.isAll(Printer.str(Data.plain(value)), Character::isUpperCase);
            case "odd" -> Py.equal(Operators.apply("%", value, BigInteger.TWO), BigInteger.ONE);
            case "even" -> Py.equal(Operators.apply("%", value, BigInteger.TWO), BigInteger.ZERO);
            case "divisibleby" -> Py.equal(Operators.apply("%", value, args.get("num")), BigInteger.ZERO);
            case "sameas" -> {
                Object other = Data.peel(args.get("other"));
                if (other != None.NONE && !(other instanceof Boolean)) {
                    throw new Fault("sameas works only with true, false and none; use ==");
                }
                yield other.equals(value);
            }
            case "in" -> Py.contains(args.get("seq"), value);
            default -> Operators.compare(OPERATORS.getOrDefault(name, name), value, args.get("other"));
        };
    }
}
