package io.idlewind.engine.template;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of lists and dicts. They move values about with their marks. */
final class ContainerMethods {
    private static final Signatures DICT = new Signatures("""
            get(key, default) keys values items copy update(*) pop(key, default) setdefault(key, default) clear
            popitem fromkeys(*)""");
    private static final Signatures SEQUENCE = new Signatures("index(value) count(value)");
    private static final Signatures LIST = new Signatures("""
            index(value) count(value) append(value) extend(values) insert(index, value) pop(index) remove(value)
            reverse sort(reverse) copy clear""");

    private ContainerMethods() {}

    static @Nullable Object ofDict(Object target, String name) {
        if (target instanceof Data && name.equals("get")) {
            // Not marked as a whole, so that the author's default stays the author's.
            return DICT.trackingFunction(name, args -> {
                Object found = Py.dict(target).get(args.get("key"));
                return found == null ? args.get("default", None.NONE) : new Data(found);
            });
        }
        Builtin method = DICT.trackingFunction(name, args -> onDict(Py.dict(target), name, args));
        return method == null ? null : Data.inherit(target, method);
    }

    static @Nullable Object ofItems(Items items, String name) {
        if (items.fields.contains(name)) {
            return items.values.get(items.fields.indexOf(name));
        }
        Signatures methods = items.kind == Items.Kind.LIST ? LIST : SEQUENCE;
        return items.isIndexed() ? methods.trackingFunction(name, args -> onList(items.values, name, args)) : null;
    }

    /** Adds what {@code dict(...)} and {@code update(...)} accept: a dict or pairs, and keywords. */
    static Dict update(Dict dict, Args args) {
        if (args.positional().size() > 1) {
            throw new Fault("a dict is made from one dict or list of pairs; pass the rest as keywords");
        }
        for (Object source : args.positional()) {
            for (Object pair : Data.peel(source) instanceof Dict ? Py.pairs(source) : Py.iterate(source)) {
                List<Object> parts = Py.iterate(pair);
                if (parts.size() != 2) {
                    throw Py.expected("a pair", pair);
                }
                dict.put(parts.get(0), parts.get(1));
            }
        }
        args.keywords().forEach(dict::put);
        return dict;
    }

    private static Object onDict(Dict dict, String name, Args args) {
        return switch (name) {
            case "get" -> requireNonNullElse(dict.get(args.get("key")), args.get("default", None.NONE));
            case "keys" -> new Items(Items.Kind.DICT_KEYS, Py.iterate(dict));
            case "values" ->
                new Items(
                        Items.Kind.DICT_VALUES,
                        dict.entries().stream().map(Dict.Entry::value).toList());
            case "items" -> new Items(Items.Kind.DICT_ITEMS, Py.pairs(dict));
            case "copy" -> update(new Dict(), Args.of(dict));
            case "update" -> {
                update(dict, args);
                yield None.NONE;
            }
            case "pop" -> {
                Object removed = dict.remove(args.get("key"));
                yield removed != null ? removed : args.get("default");
            }
            case "setdefault" -> {
                Object value = onDict(dict, "get", args);
                dict.put(args.get("key"), value);
                yield value;
            }
            default -> throw Fault.unsupported("dict." + name + "()");
        };
    }

    private static Object onList(List<Object> list, String name, Args args) {
        Budget.items(1);
        Budget.work(name.equals("append") ? 1 : list.size() / 16);
        return switch (name) {
            case "index" -> Data.markIf(args.holdData(), Numbers.of(indexOf(list, args.get("value"))));
            case "count" ->
                Data.markIf(
                        args.holdData(),
                        Numbers.of(list.stream()
                                .filter(each -> Py.equal(each, args.get("value")))
                                .count()));
            case "copy" -> Items.list(list);
            case "pop" -> {
                int index = args.integer("index", -1);
                if (index >= list.size() || index < -list.size()) {
                    throw new Fault("pop() has nothing at index " + index);
                }
                yield list.remove(Math.floorMod(index, list.size()));
            }
            default -> {
                change(list, name, args);
                yield None.NONE;
            }
        };
    }

    private static void change(List<Object> list, String name, Args args) {
        switch (name) {
            case "append" -> list.add(args.get("value"));
            case "extend" -> list.addAll(Items.list(Py.iterate(args.get("values"))).values);
            case "insert" -> {
                int index = args.integer("index");
                list.add(Math.clamp(index < 0 ? index + list.size() : index, 0, list.size()), args.get("value"));
            }
            case "remove" -> list.remove(indexOf(list, args.get("value")));
            case "reverse" -> Collections.reverse(list);
            case "sort" -> list.sort(args.flag("reverse") ? Collections.reverseOrder(Py::compare) : Py::compare);
            case "clear" -> list.clear();
            default -> throw Signatures.unhandled(name);
        }
    }

    private static int indexOf(List<Object> list, Object value) {
        int index = Iterables.indexOf(list, each -> Py.equal(each, value));
        if (index < 0) {
            throw new Fault("the value is not in the list; check with `in` first");
        }
        return index;
    }
}
