package io.idlewind.engine.template;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Python's rules for truth, equality, order and iteration. All of them see through marks. */
final class Py {
    static final CharMatcher SPACE = CharMatcher.whitespace().or(CharMatcher.inRange('\u001c', '\u001f'));

    private Py() {}

    /** The value without its outermost mark; a fault if it is undefined. */
    static Object defined(Object value) {
        Object plain = Data.peel(value);
        if (plain instanceof Undefined undefined) {
            throw undefined.fault();
        }
        return plain;
    }

    static String type(Object value) {
        return switch (defined(value)) {
            case PyObject object -> object.type();
            case Items items -> items.kind.name().toLowerCase(Locale.ROOT);
            case Dict _ -> "dict";
            case Boolean _ -> "bool";
            case BigInteger _ -> "int";
            case Double _ -> "float";
            case Object other -> isText(other) ? "str" : "None";
        };
    }

    static Fault expected(String what, Object value) {
        return new Fault("expected " + what + ", not " + type(value) + "; convert the value first");
    }

    static boolean isText(Object value) {
        Object plain = Data.peel(value);
        return plain instanceof String || plain instanceof Markup;
    }

    static String text(Object value) {
        Object plain = Data.peel(value);
        if (plain instanceof String text) {
            return text;
        } else if (plain instanceof Markup markup) {
            return markup.text();
        }
        throw expected("a string", plain);
    }

    static Dict dict(Object value) {
        if (Data.peel(value) instanceof Dict dict) {
            return dict;
        }
        throw expected("a dict", value);
    }

    static boolean isTrue(Object value) {
        if (Undefined.NO_ELSE.equals(value)) {
            return false;
        }
        return switch (defined(value)) {
            case Boolean flag -> flag;
            case BigInteger integer -> integer.signum() != 0;
            case Double real -> real != 0;
            case Items items -> items.kind == Items.Kind.GENERATOR || !items.values.isEmpty();
            case Dict dict -> !dict.entries().isEmpty();
            case Delta delta -> delta.micros() != 0;
            case None _ -> false;
            case Object other -> !isText(other) || !text(other).isEmpty();
        };
    }

    static int length(Object value) {
        Object plain = defined(value);
        if (isText(plain)) {
            return length(text(plain));
        } else if (plain instanceof Dict dict) {
            return dict.entries().size();
        } else if (plain instanceof Items items && items.kind != Items.Kind.GENERATOR) {
            return items.values.size();
        }
        throw new Fault("a " + type(plain) + " has no length; after map or select, add | list");
    }

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The elements, each with the mark that it has or inherits. */
    static List<Object> iterate(Object value) {
        Object plain = defined(value);
        List<Object> elements = new ArrayList<>();
        if (plain instanceof Items items) {
            elements = items.iterate();
        } else if (plain instanceof Dict dict) {
            for (Dict.Entry entry : dict.entries()) {
                elements.add(entry.key());
            }
        } else if (isText(plain)) {
            Budget.items(2L * text(plain).length());
            text(plain).codePoints().mapToObj(Character::toString).forEach(elements::add);
        } else {
            throw expected("a list, dict or string", plain);
        }
        Budget.work(elements.size());
        if (value instanceof Data || value instanceof Data.Mixed) {
            elements.replaceAll(Data::new);
        }
        return elements;
    }

    /** A dict's items as tuples, with their marks. */
    static List<Object> pairs(Object value) {
        return dict(value).entries().stream()
                .map(entry -> Data.inherit(value, Items.tuple(entry.key(), entry.value())))
                .toList();
    }

    static boolean equal(Object first, Object second) {
        Budget.work(1);
        Object a = defined(first);
        Object b = defined(second);
        if (a instanceof Items left && b instanceof Items right) {
            if (left.kind != right.kind) {
                return false;
            } else if (!left.isIndexed()) {
                throw new Fault("two of " + type(a) + " cannot be compared; add | list to each");
            }
            return left.values.size() == right.values.size() && firstDifference(left, right) == left.values.size();
        } else if (a instanceof Dict left && b instanceof Dict right) {
            return length(left) == length(right)
                    && left.entries().stream().allMatch(entry -> {
                        Object other = right.get(entry.key());
                        return other != null && equal(entry.value(), other);
                    });
        } else if (a instanceof Items || a instanceof Dict || b instanceof Items || b instanceof Dict) {
            return false;
        } else if (isText(a)) {
            Budget.scan(text(a));
        }
        return !Numbers.isNan(a) && Dict.identity(a).equals(Dict.identity(b));
    }

    static int compare(Object first, Object second) {
        Budget.work(1);
        Object a = defined(first);
        Object b = defined(second);
        if (Numbers.isNumber(a) && Numbers.isNumber(b)) {
            return Numbers.compare(a, b);
        } else if (isText(a) && isText(b)) {
            return compareByCodePoint(text(a), text(b));
        } else if (a instanceof Items left
                && b instanceof Items right
                && left.kind == right.kind
                && left.isListOrTuple()) {
            int at = firstDifference(left, right);
            return at < left.values.size() && at < right.values.size()
                    ? compare(left.values.get(at), right.values.get(at))
                    : Integer.compare(left.values.size(), right.values.size());
        } else if (a instanceof Ordered left
                && b instanceof Ordered right
                && left.family().equals(right.family())) {
            return Long.compare(left.rank(), right.rank());
        }
        throw new Fault(family(a) + " and " + family(b) + " cannot be compared; convert one of them first");
    }

    static boolean contains(Object container, Object element) {
        Object plain = defined(container);
        if (isText(plain)) {
            return StringMethods.find(text(plain), text(element), 0) >= 0;
        } else if (plain instanceof Dict dict) {
            return dict.get(element) != null;
        } else if (plain instanceof Items items && items.kind == Items.Kind.GENERATOR) {
            // Python uses a generator up only as far as the match.
            int at = Iterables.indexOf(items.values, each -> equal(each, element));
            items.values.subList(0, at < 0 ? items.values.size() : at + 1).clear();
            return at >= 0;
        }
        return iterate(plain).stream().anyMatch(each -> equal(each, element));
    }

    private static String family(Object value) {
        return value instanceof Ordered ordered ? ordered.family() : type(value);
    }

    private static int compareByCodePoint(String a, String b) {
        Budget.scan(a);
        int shorter = Math.min(a.length(), b.length());
        for (int i = 0; i < shorter; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return Integer.compare(a.length(), b.length());
    }

    private static int firstDifference(Items left, Items right) {
        int at = 0;
        while (at < left.values.size()
                && at < right.values.size()
                && equal(left.values.get(at), right.values.get(at))) {
            at++;
        }
        return at;
    }
}
