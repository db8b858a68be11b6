package io.idlewind.engine.common;

import java.util.Collection;
import java.util.stream.Collectors;

/** Pieces of messages for people. */
public final class Phrases {
    private Phrases() {}

    /** The first of many things, and how many more there are: "a, b and 7 more". */
    public static String some(Collection<?> things, int shown) {
        String first = things.stream().limit(shown).map(String::valueOf).collect(Collectors.joining(", "));
        return things.size() > shown ? first + " and " + (things.size() - shown) + " more" : first;
    }
}
