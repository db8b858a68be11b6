package io.idlewind.engine.template;

/** Python's {@code None}, so that no value in a template is Java's null. */
enum None {
    NONE
}
