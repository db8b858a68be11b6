package io.idlewind.api;

/**
 * An argument that may be text, a list or a map, and that must keep data apart from syntax whichever it is.
 *
 * @param value plain JSON, in which any text may be a {@link Code}
 */
public record CodeTree(Object value) {}
