package io.idlewind.engine.load;

import java.util.ArrayList;
import java.util.List;

/**
 * A key of a DAG, group or task that is not an operator's argument: the one list for checking, the schema and the
 * reference.
 *
 * @param doc for an {@link Shape#UNSUPPORTED} key, what to do instead
 * @param aliases older spellings
 */
public record KeySpec(String name, Shape shape, String doc, List<String> aliases) {
    /** What a key takes. */
    public enum Shape {
        TEXT,
        TEXTS,
        FLAG,
        WHOLE,
        NUMBER,
        DURATION,
        DATE,
        MAP,
        CALLBACK,
        ANY,
        /** It only affects Airflow's display, or asks for what always holds here. */
        PASSED_OVER,
        /** It has no effect here, which {@code validate} says. */
        UNSUPPORTED
    }

    static KeySpec of(String name, Shape shape, String doc, String... aliases) {
        return new KeySpec(name, shape, doc, List.of(aliases));
    }

    /** Its name and every other way to write it. */
    public List<String> spellings() {
        List<String> spellings = new ArrayList<>(List.of(name));
        spellings.addAll(aliases);
        if (shape == Shape.CALLBACK) {
            spellings.addAll(List.of(name + "_name", name + "_file"));
        }
        return spellings;
    }
}
