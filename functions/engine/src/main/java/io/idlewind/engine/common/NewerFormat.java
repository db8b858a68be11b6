package io.idlewind.engine.common;

/** Something was stored or sent by a later release, and this one would misread it. */
public final class NewerFormat extends BadInput {
    private static final long serialVersionUID = 1L;

    private NewerFormat(String what, int format) {
        super(what + " was written by a newer Idlewind (format " + format + "; this one reads up to " + Json.FORMAT
                + "); upgrade Idlewind");
    }

    public static void refuse(String what, int format) {
        if (format > Json.FORMAT) {
            throw new NewerFormat(what, format);
        }
    }
}
