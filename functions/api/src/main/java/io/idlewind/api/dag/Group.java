package io.idlewind.api.dag;

import java.util.Collection;

/** A group of tasks. What comes before it comes before its first tasks, and what follows it waits for its last. */
public final class Group extends Scope<Group> implements Step {
    Group(Member member) {
        super(member);
    }

    @Override
    Group self() {
        return this;
    }

    /** With the prefixes of the groups around it. */
    public String id() {
        return member.id();
    }

    @Override
    public Group after(Step... earlier) {
        Step.super.after(earlier);
        return this;
    }

    /**
     * Runs the whole group once for each item of a list. Several calls give every combination.
     *
     * @param name templates see the item as {@code params.<name>}
     * @return the item, for the group's lambdas
     */
    public <A> Input<A> mapOver(String name, Input<? extends Collection<A>> items) {
        return items.expand(member, name);
    }
}
