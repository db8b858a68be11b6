package io.idlewind.engine.template;

import org.jspecify.annotations.Nullable;

/** A value with attributes of its own. Templates reach only what these methods return: nothing uses reflection. */
interface PyObject {
    String type();

    /** Null if there is no such attribute. */
    @Nullable
    Object attribute(String name);

    default Object call(Args args) {
        throw new Fault("a " + type() + " cannot be called; remove the parentheses");
    }

    /** Whether {@link #call} takes marked arguments and marks its own result. If not, data in means data out. */
    default boolean tracksData() {
        return false;
    }

    default String str() {
        return repr();
    }

    default String repr() {
        throw new Fault("a " + type() + " cannot be printed; call it, or use one of its attributes");
    }
}
