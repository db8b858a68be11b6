package io.idlewind.engine.definition;

import java.util.Map;

/**
 * An operator and its arguments, not yet rendered.
 *
 * @param operator a library operator's simple name, or the full name of a class in the bundle
 * @param arguments plain JSON under the operator's own names, with {@link Placeholders}. Defaults are not filled in.
 */
public record Call(String operator, Map<String, Object> arguments) {}
