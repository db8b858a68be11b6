package io.idlewind.engine.template;

import static java.util.Objects.requireNonNull;

/** Why a template cannot be read or rendered, in words for its author. */
final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean located;

    Fault(String message) {
        this(message, false);
    }

    private Fault(String message, boolean located) {
        super(message, null, false, false);
        this.located = located;
    }

    /** Jinja can do this, and we would rather refuse than give another value. */
    static Fault unsupported(String what) {
        return new Fault(what + " is not supported in templates; work the value out in a Python task instead");
    }

    static Fault located(String message) {
        return new Fault(message, true);
    }

    /** Names the file that the place is in, unless an inner one has been named. */
    Fault inFile(String name) {
        return reason().startsWith("line ") ? located(name + ", " + reason()) : this;
    }

    /** Names the place, unless an inner one has been named. */
    Fault at(String place) {
        return located ? this : new Fault(place + ": " + reason(), true);
    }

    String reason() {
        return requireNonNull(getMessage());
    }
}
