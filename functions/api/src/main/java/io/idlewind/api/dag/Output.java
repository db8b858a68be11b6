package io.idlewind.api.dag;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a task gives. Passing it to another task, as an input or inside an argument, makes that task wait for it. */
public sealed class Output<T> extends Input<T> implements Step permits Task {
    final Member member;
    private final String key;
    private final Supplier<Type> type;
    private final boolean collected;

    Output(Member member, String key, Supplier<Type> type, boolean collected) {
        this.member = member;
        this.key = key;
        this.type = type;
        this.collected = collected;
    }

    /** The id of its task, with the prefixes of its groups. */
    public String id() {
        return member.id();
    }

    /** Names the type of a value that no Java task made, such as a Python function's result. */
    public <U> Output<U> as(Class<U> wanted) {
        return new Output<>(member, key, () -> wanted, collected);
    }

    /** The same for a list. */
    public <E> Output<List<E>> asListOf(Class<E> item) {
        return new Output<>(member, key, () -> Signature.listOf(item), collected);
    }

    /** The values of all the instances of a task in a mapped group, for a task outside that group. */
    public Output<List<T>> collected() {
        return new Output<>(member, key, () -> Signature.listOf(type.get()), true);
    }

    @Override
    @Nullable
    Object read(Workbench task, Type wanted) {
        return task.pull(id(), key, Signature.fuller(wanted, type.get()));
    }

    @Override
    @Nullable
    Object item(Workbench task, String name, Type wanted) {
        return super.item(task, name, Signature.fuller(wanted, Signature.contentOf(type.get())));
    }

    @Override
    void feed(Member reader) {
        reader.dependOn(member);
    }

    @Override
    void check(Member reader) {
        reader.requireSameDag(member);
        Optional<Member> group = member.mappedGroup();
        boolean fromOutside = group.isPresent() && !group.equals(reader.mappedGroup());
        if (fromOutside != collected) {
            throw new IllegalArgumentException(
                    fromOutside
                            ? "'" + id() + "' is in a mapped group, so it gives '" + reader.id()
                                    + "' a list; pass its collected()"
                            : "'" + reader.id() + "' gets one value from '" + id() + "'; remove collected()");
        }
    }

    @Override
    Object inDocument() {
        return new Written.Result(id(), key);
    }
}
