package io.idlewind.operators.call;

import java.util.Map;

/**
 * An argument that a Python function reads by attribute, as in {@code response.status_code}. One with {@code text} also
 * has {@code json()} and {@code content}, and its {@code headers} ignore case. A Java method gets the values as a map
 * or record.
 */
public record Attributes(Map<String, ?> values) {}
