package io.idlewind.engine.template;

/** A date, time or duration. Those of one family compare by rank. */
interface Ordered extends PyObject {
    String family();

    long rank();
}
