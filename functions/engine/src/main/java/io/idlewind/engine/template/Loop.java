package io.idlewind.engine.template;

import static java.util.Objects.requireNonNull;

import com.hubspot.jinjava.tree.Node;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A {@code for} block. Each pass has its own scope, so what it sets is gone by the next. */
record Loop(Target target, Expression source, @Nullable Expression condition, List<Node> body, List<Node> ifEmpty) {
    void run(Rendering rendering, Scope scope) {
        Object iterable = source.evaluate(scope);
        List<Object> all = Py.iterate(iterable);
        List<Object> pending = condition == null ? all : new ArrayList<>();
        State loop = new State(
                pending,
                condition == null ? Collections.emptyIterator() : all.iterator(),
                element -> Py.isTrue(requireNonNull(condition).evaluate(bind(element, scope))));
        Items list = Data.peel(iterable) instanceof Items items && items.kind == Items.Kind.LIST ? items : null;
        for (; loop.has(loop.index); loop.index++) {
            Scope pass = bind(pending.get(loop.index), scope);
            pass.set("loop", loop);
            rendering.render(body, pass);
            if (list != null && list.values.size() != all.size()) {
                throw new Fault("the list changed while it was being looped over; loop over a copy, with | list");
            }
        }
        if (pending.isEmpty()) {
            rendering.render(ifEmpty, scope.inner());
        }
    }

    private Scope bind(Object element, Scope scope) {
        Budget.pass();
        Scope inner = scope.inner();
        target.assign(element, inner);
        return inner;
    }

    /** The {@code loop} variable. Elements are tested only when needed, since a pass may change what the test sees. */
    private static final class State implements PyObject {
        private final List<Object> accepted;
        private final Iterator<Object> untested;
        private final Predicate<Object> test;
        private int index;
        private Object lastSeen = None.NONE;

        State(List<Object> accepted, Iterator<Object> untested, Predicate<Object> test) {
            this.accepted = accepted;
            this.untested = untested;
            this.test = test;
        }

        @Override
        public String type() {
            return "loop";
        }

        @Override
        public @Nullable Object attribute(String name) {
            return switch (name) {
                case "index" -> Numbers.of(index + 1L);
                case "index0" -> Numbers.of(index);
                case "revindex" -> Numbers.of(length() - index);
                case "revindex0" -> Numbers.of(length() - index - 1);
                case "length" -> Numbers.of(length());
                case "first" -> index == 0;
                case "last" -> !has(index + 1);
                case "depth" -> BigInteger.ONE;
                case "depth0" -> BigInteger.ZERO;
                case "previtem" -> index > 0 ? accepted.get(index - 1) : null;
                case "nextitem" -> has(index + 1) ? accepted.get(index + 1) : null;
                case "cycle" ->
                    new Builtin(name, true, args -> {
                        if (args.positional().isEmpty()) {
                            throw new Fault("cycle() needs values to choose from; add them");
                        }
                        return args.positional().get(index % args.positional().size());
                    });
                case "changed" ->
                    new Builtin(name, true, args -> {
                        Object before = lastSeen;
                        lastSeen = Items.list(args.positional());
                        return !Py.equal(before, lastSeen);
                    });
                default -> null;
            };
        }

        private boolean has(int position) {
            while (accepted.size() <= position && untested.hasNext()) {
                Object element = untested.next();
                if (test.test(element)) {
                    accepted.add(element);
                }
            }
            return position < accepted.size();
        }

        private long length() {
            has(Integer.MAX_VALUE);
            return accepted.size();
        }
    }
}
