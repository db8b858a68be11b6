package io.idlewind.engine.template;

import io.idlewind.api.Code;
import java.util.function.Function;

/**
 * Marks a value that came from conf, XCom or an event. All that it contains is data too, and carries no marks of its
 * own. The author's lists and dicts may hold marked values, and a string that is partly data is a {@link Mixed}.
 */
record Data(Object value) {
    /** A string joined from data and the author's text. */
    record Mixed(Code code, String text) {}

    static Object mark(Object value) {
        return value instanceof Data || value instanceof Undefined ? value : new Data(plain(value));
    }

    static Object markIf(boolean data, Object value) {
        return data ? mark(value) : value;
    }

    /** An element of a list or dict, with the container's mark. */
    static Object inherit(Object container, Object element) {
        return container instanceof Data ? new Data(element) : element;
    }

    /** The value without its outermost mark. */
    static Object peel(Object value) {
        if (value instanceof Data data) {
            return data.value;
        }
        return value instanceof Mixed mixed ? mixed.text() : value;
    }

    /** The value with no marks at any depth. The author's containers are copied, so data cannot be put in unmarked. */
    static Object plain(Object value) {
        Budget.work(1);
        if (value instanceof Items items) {
            return new Items(
                    items.kind, items.iterate().stream().map(Data::plain).toList(), items.fields);
        } else if (value instanceof Dict dict) {
            Dict copy = new Dict();
            dict.entries().forEach(entry -> copy.put(plain(entry.key()), plain(entry.value())));
            return copy;
        }
        return peel(value);
    }

    static boolean isIn(Object value) {
        Budget.work(1);
        return switch (value) {
            case Data _, Mixed _ -> true;
            case Items items -> items.values.stream().anyMatch(Data::isIn);
            case Dict dict -> dict.entries().stream().anyMatch(entry -> isIn(entry.key()) || isIn(entry.value()));
            default -> false;
        };
    }

    /** Calls a function that knows nothing of marks. If any data goes in, the whole result is data. */
    static Object through(Args args, Function<Args, Object> function) {
        return args.holdData() ? mark(function.apply(args.plain())) : function.apply(args);
    }
}
