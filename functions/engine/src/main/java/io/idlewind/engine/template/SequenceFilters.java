package io.idlewind.engine.template;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The filters that walk a sequence. Each element keeps its own mark as data. */
final class SequenceFilters {
    static final Signatures SIGNATURES = new Signatures("""
            list first last reverse random join(d, attribute) sum(attribute, start) min(case_sensitive, attribute)
            max(case_sensitive, attribute) sort(reverse, case_sensitive, attribute) unique(case_sensitive, attribute)
            items dictsort(case_sensitive, by, reverse) groupby(attribute, default, case_sensitive)
            batch(linecount, fill_with) slice(slices, fill_with) map(*) select(*) reject(*) selectattr(*)
            rejectattr(*)""");

    private static final Undefined EMPTY = new Undefined("the sequence is empty");

    private SequenceFilters() {}

    static Object apply(String name, Object value, Args args) {
        boolean generator = Data.peel(value) instanceof Items items && items.kind == Items.Kind.GENERATOR;
        if (generator && name.equals("first")) {
            List<Object> rest = ((Items) Data.peel(value)).values;
            return rest.isEmpty() ? EMPTY : Data.inherit(value, rest.removeFirst());
        } else if (generator && (name.equals("last") || name.equals("random"))) {
            throw new Fault(name + " cannot take a generator; put | list before it");
        }
        return switch (name) {
            case "items" -> Items.generator(value instanceof Undefined ? List.of() : Py.pairs(value));
            case "dictsort" -> dictsort(value, args);
            case "reverse" ->
                Py.isText(value)
                        ? Access.slice(value, None.NONE, None.NONE, Numbers.of(-1))
                        : new Items(
                                generator ? Items.Kind.LIST : Items.Kind.GENERATOR,
                                Py.iterate(value).reversed());
            case "map" -> Items.generator(Py.isTrue(value) ? map(Py.iterate(value), args) : List.of());
            case "select", "reject", "selectattr", "rejectattr" ->
                Items.generator(Py.isTrue(value) ? select(name, Py.iterate(value), args) : List.of());
            default -> onElements(name, Py.iterate(value), args);
        };
    }

    static Object join(List<Object> parts, Object separator) {
        Output out = new Output();
        for (int i = 0; i < parts.size(); i++) {
            out.print(i == 0 ? "" : separator).print(parts.get(i));
        }
        return out.toValue();
    }

    /** One step of a path such as {@code rows.0.id}. */
    static Object keyOf(String step) {
        return step.matches("\\d{1,9}") ? new BigInteger(step) : step;
    }

    private static Object onElements(String name, List<Object> elements, Args args) {
        UnaryOperator<Object> attribute = getter(args.get("attribute", None.NONE), None.NONE);
        UnaryOperator<Object> key = element -> fold(attribute.apply(element), args);
        return switch (name) {
            case "list" -> Items.list(elements);
            case "first" -> elements.isEmpty() ? EMPTY : elements.getFirst();
            case "last" -> elements.isEmpty() ? EMPTY : elements.getLast();
            case "random" ->
                elements.isEmpty()
                        ? EMPTY
                        : elements.get(ThreadLocalRandom.current().nextInt(elements.size()));
            case "join" -> join(elements.stream().map(attribute).toList(), args.get("d", ""));
            case "sum" -> sum(elements.stream().map(attribute).toList(), args.get("start", BigInteger.ZERO));
            case "min" ->
                elements.stream().min(Comparator.comparing(key, Py::compare)).orElse(EMPTY);
            case "max" ->
                elements.stream().max(Comparator.comparing(key, Py::compare)).orElse(EMPTY);
            case "sort" -> sorted(elements, sortKey(args), args.flag("reverse"));
            case "unique" -> {
                Set<Object> seen = new HashSet<>();
                elements.removeIf(element -> !seen.add(Dict.identity(key.apply(element))));
                yield Items.generator(elements);
            }
            case "groupby" -> groupBy(elements, args);
            case "batch" -> batch(elements, positive(args, "linecount"), args);
            case "slice" -> slice(elements, positive(args, "slices"), args);
            default -> throw Signatures.unhandled(name);
        };
    }

    /** Since 3.12 Python makes up for the rounding errors in a sum of floats, by Neumaier's method. */
    private static Object sum(List<Object> terms, Object start) {
        if (Py.isText(start)) {
            throw new Fault("sum cannot add strings; use | join");
        }
        Object total = start;
        double lost = 0;
        for (Object term : terms) {
            Object next = Operators.apply("+", total, term);
            if (Data.peel(total) instanceof Double a && Data.peel(term) instanceof Double b) {
                lost += Math.abs(a) >= Math.abs(b) ? (a - (a + b)) + b : (b - (a + b)) + a;
            }
            total = next;
        }
        return lost == 0 || !Double.isFinite(lost) ? total : Operators.apply("+", total, lost);
    }

    private static List<Object> map(List<Object> elements, Args args) {
        if (args.positional().isEmpty()) {
            Args named = args.bind("map", List.of("attribute", "default"));
            return elements.stream()
                    .map(getter(named.get("attribute"), named.get("default", None.NONE)))
                    .toList();
        }
        Object filter = args.positional().getFirst();
        // Data that names the filter must not be able to choose `safe` for itself.
        return elements.stream()
                .map(element ->
                        Data.markIf(Data.isIn(filter), Filters.apply(Py.text(filter), element, args.withoutFirst())))
                .toList();
    }

    private static List<Object> select(String name, List<Object> elements, Args args) {
        boolean byAttribute = name.endsWith("attr");
        if (byAttribute && args.positional().isEmpty()) {
            throw new Fault(name + " needs an attribute's name; add it");
        }
        UnaryOperator<Object> subject = getter(byAttribute ? args.positional().getFirst() : None.NONE, None.NONE);
        Args test = byAttribute ? args.withoutFirst() : args;
        Predicate<Object> passes = test.positional().isEmpty()
                ? Py::isTrue
                : value -> Tests.apply(Py.text(test.positional().getFirst()), value, test.withoutFirst());
        elements.removeIf(element -> passes.test(subject.apply(element)) == name.startsWith("reject"));
        return elements;
    }

    private static Items dictsort(Object dict, Args args) {
        int by = List.of("key", "value").indexOf(args.text("by", "key"));
        if (by < 0) {
            throw new Fault("dictsort cannot sort by that; use 'key' or 'value'");
        }
        return sorted(Py.pairs(dict), pair -> fold(Access.item(pair, Numbers.of(by)), args), args.flag("reverse"));
    }

    private static UnaryOperator<Object> sortKey(Args args) {
        Object attribute = args.get("attribute", None.NONE);
        List<?> paths = Py.isText(attribute) ? Splitter.on(',').splitToList(Py.text(attribute)) : List.of(attribute);
        List<UnaryOperator<Object>> getters =
                paths.stream().map(path -> getter(path, None.NONE)).toList();
        return element -> Items.list(getters.stream()
                .map(getter -> fold(getter.apply(element), args))
                .toList());
    }

    private static Items sorted(List<Object> elements, UnaryOperator<Object> key, boolean reverse) {
        Comparator<Dict.Entry> order = Comparator.comparing(Dict.Entry::key, Py::compare);
        return Items.list(elements.stream()
                .map(element -> new Dict.Entry(key.apply(element), element))
                .sorted(reverse ? order.reversed() : order)
                .map(Dict.Entry::value)
                .toList());
    }

    private static Items groupBy(List<Object> elements, Args args) {
        UnaryOperator<Object> grouper = getter(args.get("attribute"), args.get("default", None.NONE));
        UnaryOperator<Object> key = element -> fold(grouper.apply(element), args);
        List<Object> groups = new ArrayList<>();
        List<Object> members = List.of();
        for (Object element : sorted(elements, key, false).values) {
            if (members.isEmpty() || !Py.equal(key.apply(members.getFirst()), key.apply(element))) {
                Items list = Items.list(List.of());
                members = list.values;
                groups.add(
                        new Items(Items.Kind.TUPLE, List.of(grouper.apply(element), list), List.of("grouper", "list")));
            }
            members.add(element);
        }
        return Items.list(groups);
    }

    private static Items batch(List<Object> elements, int size, Args args) {
        int missing = args.has("fill_with") ? Math.floorMod(-elements.size(), size) : 0;
        Budget.items(missing);
        elements.addAll(Collections.nCopies(missing, args.get("fill_with", None.NONE)));
        return Items.generator(
                Lists.partition(elements, size).stream().map(Items::list).toList());
    }

    private static Items slice(List<Object> elements, int count, Args args) {
        List<Object> slices = new ArrayList<>();
        int longer = elements.size() % count;
        int start = 0;
        for (int i = 0; i < count; i++) {
            int end = start + elements.size() / count + (i < longer ? 1 : 0);
            Items slice = Items.list(elements.subList(start, end));
            if (args.has("fill_with") && i >= longer) {
                slice.values.add(args.get("fill_with"));
            }
            slices.add(slice);
            start = end;
        }
        return Items.generator(slices);
    }

    private static int positive(Args args, String name) {
        if (args.integer(name) < 1) {
            throw new Fault("'" + name + "' must be 1 or more");
        }
        return args.integer(name);
    }

    private static UnaryOperator<Object> getter(Object path, Object fallback) {
        if (Data.peel(path) == None.NONE) {
            return UnaryOperator.identity();
        }
        List<Object> steps = Py.isText(path)
                ? Splitter.on('.')
                        .splitToStream(Py.text(path))
                        .map(SequenceFilters::keyOf)
                        .toList()
                : List.of(path);
        return element -> {
            Object value = element;
            for (Object step : steps) {
                value = Access.item(value, step);
                value = value instanceof Undefined && Data.peel(fallback) != None.NONE ? fallback : value;
            }
            return value;
        };
    }

    private static Object fold(Object key, Args args) {
        return Py.isText(key) && !args.flag("case_sensitive")
                ? Budget.made(Py.text(key).toLowerCase(Locale.ROOT))
                : key;
    }
}
