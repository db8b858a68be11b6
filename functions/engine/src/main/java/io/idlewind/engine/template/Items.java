package io.idlewind.engine.template;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** A list, or one of Python's other sequences. */
final class Items {
    enum Kind {
        LIST,
        TUPLE,
        RANGE,
        GENERATOR,
        DICT_KEYS,
        DICT_VALUES,
        DICT_ITEMS
    }

    final Kind kind;
    final List<Object> values;

    /** The names of a named tuple's values. */
    final List<String> fields;

    Items(Kind kind, Collection<?> values) {
        this(kind, values, List.of());
    }

    Items(Kind kind, Collection<?> values, List<String> fields) {
        this.fields = fields;
        Budget.items(values.size() + 1L);
        this.kind = kind;
        this.values = new ArrayList<>(values);
    }

    static Items list(Collection<?> values) {
        return new Items(Kind.LIST, values);
    }

    static Items tuple(Object... values) {
        return new Items(Kind.TUPLE, Arrays.asList(values));
    }

    static Items generator(Collection<?> values) {
        return new Items(Kind.GENERATOR, values);
    }

    boolean isListOrTuple() {
        return kind == Kind.LIST || kind == Kind.TUPLE;
    }

    boolean isIndexed() {
        return isListOrTuple() || kind == Kind.RANGE;
    }

    /** The values for one pass over them, which uses a generator up. */
    List<Object> iterate() {
        List<Object> pass = new ArrayList<>(values);
        if (kind == Kind.GENERATOR) {
            values.clear();
        }
        return pass;
    }
}
