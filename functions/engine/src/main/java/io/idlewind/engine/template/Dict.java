package io.idlewind.engine.template;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Python's dict: ordered, and with 1, 1.0 and True as one key. Keys keep their marks as data. */
final class Dict {
    record Entry(Object key, Object value) {}

    private final Map<Object, Entry> entries = new LinkedHashMap<>();

    @Nullable
    Object get(Object key) {
        Entry entry = entries.get(identity(key));
        return entry == null ? null : entry.value();
    }

    void put(Object key, Object value) {
        Budget.items(2);
        entries.merge(identity(key), new Entry(key, value), (old, _) -> new Entry(old.key(), value));
    }

    @Nullable
    Object remove(Object key) {
        Entry entry = entries.remove(identity(key));
        return entry == null ? null : entry.value();
    }

    Collection<Entry> entries() {
        return entries.values();
    }

    /** A Java value that is equal for keys that Python takes as equal. */
    static Object identity(Object key) {
        Budget.work(1);
        Object plain = Py.defined(key);
        if (Py.isText(plain)) {
            return Py.text(plain);
        } else if (Numbers.isNumber(plain)) {
            return plain instanceof Double real && (real.isInfinite() || real != Math.rint(real))
                    ? real
                    : Numbers.exact(plain).toBigInteger();
        } else if (plain instanceof Items items && items.kind == Items.Kind.TUPLE) {
            return items.values.stream().map(Dict::identity).toList();
        } else if (plain instanceof Items || plain instanceof Dict) {
            throw new Fault("a " + Py.type(plain) + " cannot be a key; use a string or a number");
        }
        return plain instanceof Ordered ordered ? List.of(ordered.family(), ordered.rank()) : plain;
    }
}
