package io.idlewind.engine.template;

/** A missing value. Any use but {@code default} and {@code is defined} is a fault, as with StrictUndefined. */
record Undefined(String reason, boolean strict) {
    /** What {@code x if false} gives: it prints as nothing and is false. */
    static final Undefined NO_ELSE = new Undefined("an inline if was false and has no else", false);

    Undefined(String reason) {
        this(reason, true);
    }

    Fault fault() {
        return new Fault(reason + "; check the spelling, or give a fallback with | default(...)");
    }
}
