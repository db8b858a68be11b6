package io.idlewind.engine.template;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The functions that Jinja itself gives every template. */
final class Globals {
    private Globals() {}

    /** What {@code namespace()} makes: the one object whose attributes {@code set} can change. */
    record Namespace(Dict attributes) implements PyObject {
        @Override
        public String type() {
            return "namespace";
        }

        @Override
        public @Nullable Object attribute(String name) {
            return attributes.get(name);
        }
    }

    static @Nullable Object find(String name) {
        return switch (name) {
            case "range" ->
                new Builtin(name, false, args -> range(args.bind(name, List.of("first", "second", "step"))));
            case "dict" -> new Builtin(name, true, args -> ContainerMethods.update(new Dict(), args));
            case "namespace" ->
                new Builtin(name, true, args -> new Namespace(ContainerMethods.update(new Dict(), args)));
            case "joiner" ->
                new Builtin(
                        name,
                        true,
                        args -> joiner(args.bind(name, List.of("sep")).get("sep", ", ")));
            default -> null;
        };
    }

    private static Items range(Args args) {
        BigInteger start = args.has("second") ? Numbers.integer(args.get("first")) : BigInteger.ZERO;
        BigInteger stop = Numbers.integer(args.get(args.has("second") ? "second" : "first"));
        BigInteger step = Numbers.integer(args.get("step", BigInteger.ONE));
        if (step.signum() == 0) {
            throw new Fault("a range's step cannot be zero");
        }
        List<Object> numbers = new ArrayList<>();
        for (BigInteger next = start; stop.compareTo(next) == step.signum(); next = next.add(step)) {
            if (numbers.size() == Budget.RANGE_ITEMS) {
                throw new Fault("a range may have at most " + Budget.RANGE_ITEMS
                        + " items, as in Airflow; do this work in a task");
            }
            numbers.add(Budget.made(next));
        }
        return new Items(Items.Kind.RANGE, numbers);
    }

    private static Builtin joiner(Object separator) {
        AtomicBoolean used = new AtomicBoolean();
        return new Builtin("joiner", true, _ -> used.getAndSet(true) ? separator : "");
    }
}
