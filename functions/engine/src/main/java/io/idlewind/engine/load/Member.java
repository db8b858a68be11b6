package io.idlewind.engine.load;

import io.idlewind.engine.load.tree.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A task or group of a DAG, placed among the others but not yet compiled. */
final class Member {
    final String name;
    final Node body;
    final boolean isGroup;
    final @Nullable Member parent;
    /** Its groups' names and its own, joined by dots. It differs from the id under {@code prefix_group_id: false}. */
    final String path;

    final String id;
    final int depth;
    /** A group's tasks, at any depth. */
    final List<Member> tasks = new ArrayList<>();
    /** A task's place in {@link Outline#tasks}. */
    int index = -1;

    private final String prefix;

    Member(String name, Node body, boolean isGroup, @Nullable Member parent) {
        this.name = name;
        this.body = body;
        this.isGroup = isGroup;
        this.parent = parent;
        path = parent == null ? name : parent.path + "." + name;
        id = parent == null ? name : parent.prefix + name;
        depth = parent == null ? 1 : parent.depth + 1;
        boolean prefixes = isGroup
                && (body.get("prefix_group_id").isNull()
                        || body.get("prefix_group_id").flag());
        prefix = prefixes ? id + "." : "";
    }

    /** Whether it is that member, or lies inside it. */
    boolean isWithin(Member other) {
        return equals(other) || (parent != null && parent.isWithin(other));
    }

    /** The mapped group that holds it. */
    Optional<Member> mappedGroup() {
        if (parent == null) {
            return Optional.empty();
        }
        return parent.body.get("expand").isTruthy() ? Optional.of(parent) : parent.mappedGroup();
    }
}
