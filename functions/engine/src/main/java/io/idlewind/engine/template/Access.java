package io.idlewind.engine.template;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Attributes, subscripts, slices and calls, as Jinja's sandbox resolves them. */
final class Access {
    private Access() {}

    /** {@code target.name}: an attribute, or else an item. */
    static Object attribute(Object target, String name) {
        Object found = ownAttribute(target, name);
        return found != null ? found : orUndefined(ownItem(target, name), target, name);
    }

    /** {@code target[key]}: an item, or else an attribute. A value that data merely selects stays the author's. */
    static Object item(Object target, Object key) {
        Object found = ownItem(target, key);
        return found != null
                ? found
                : orUndefined(Py.isText(key) ? ownAttribute(target, Py.text(key)) : null, target, key);
    }

    static Object call(Object callee, Args args) {
        if (!(Py.defined(callee) instanceof PyObject function)) {
            throw new Fault("a " + Py.type(callee) + " cannot be called; remove the parentheses");
        } else if (callee instanceof Data) {
            return Data.mark(function.call(args.plain()));
        }
        return function.tracksData() ? function.call(args) : Data.through(args, function::call);
    }

    static Object slice(Object target, Object start, Object stop, Object stride) {
        Object plain = Py.defined(target);
        int step = Data.peel(stride) == None.NONE ? 1 : Numbers.toInt(stride);
        if (step == 0) {
            throw new Fault("a slice's step cannot be zero");
        } else if (Py.isText(plain)) {
            Budget.scan(Py.text(plain));
            int[] points = Py.text(plain).codePoints().toArray();
            int[] chosen = indexes(points.length, start, stop, step)
                    .map(i -> points[i])
                    .toArray();
            return Budget.made(Data.markIf(
                    Args.of(target, start, stop, stride).holdData(),
                    StringMethods.like(plain, new String(chosen, 0, chosen.length))));
        } else if (plain instanceof Items items && items.isIndexed()) {
            List<Object> chosen = indexes(items.values.size(), start, stop, step)
                    .mapToObj(items.values::get)
                    .toList();
            return Data.inherit(target, new Items(items.kind, chosen));
        }
        throw Py.expected("a string or a list to slice", plain);
    }

    static @Nullable Object ownAttribute(Object target, String name) {
        Object plain = Py.defined(target);
        if (plain instanceof Dict) {
            return ContainerMethods.ofDict(target, name);
        }
        Object found = null;
        if (plain instanceof PyObject object) {
            found = object.attribute(name);
        } else if (plain instanceof Items items) {
            found = ContainerMethods.ofItems(items, name);
        } else if (Py.isText(plain) && name.equals("join") && plain instanceof String) {
            return new Builtin(name, true, args -> StringMethods.join(target, args));
        } else if (Py.isText(plain)) {
            found = StringMethods.of(plain, name);
        }
        return found == null ? null : Data.markIf(target instanceof Data || target instanceof Data.Mixed, found);
    }

    private static @Nullable Object ownItem(Object target, Object key) {
        Object plain = Py.defined(target);
        if (plain instanceof Dict dict) {
            Object found = dict.get(key);
            return found == null ? null : Data.inherit(target, found);
        } else if (!Numbers.isInteger(Py.defined(key))
                || !(Py.isText(plain) || (plain instanceof Items items && items.isIndexed()))) {
            return null;
        }
        int length = Py.length(plain);
        int given = Numbers.toInt(key);
        int index = given < 0 ? given + length : given;
        if (index < 0 || index >= length) {
            return null;
        } else if (plain instanceof Items items) {
            return Data.inherit(target, items.values.get(index));
        }
        String text = Py.text(plain);
        String character = Character.toString(text.codePointAt(text.offsetByCodePoints(0, index)));
        return Data.markIf(Args.of(target, key).holdData(), StringMethods.like(plain, character));
    }

    private static Object orUndefined(@Nullable Object found, Object target, Object key) {
        return found != null
                ? found
                : new Undefined("the " + Py.type(target) + " has no " + Printer.repr(Data.plain(key)));
    }

    private static IntStream indexes(int length, Object start, Object stop, int step) {
        long from = bound(start, length, step, step > 0 ? 0 : length - 1);
        long to = bound(stop, length, step, step > 0 ? length : -1);
        return LongStream.iterate(from, i -> step > 0 ? i < to : i > to, i -> i + step)
                .mapToInt(Math::toIntExact);
    }

    private static long bound(Object given, int length, int step, int fallback) {
        if (Data.peel(given) == None.NONE) {
            return fallback;
        }
        long index = Numbers.integer(given).longValueExact();
        long lowest = step > 0 ? 0 : -1;
        return Math.clamp(index < 0 ? index + length : index, lowest, length + lowest);
    }
}
