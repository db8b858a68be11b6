package io.idlewind.api;

/**
 * An argument that names a Python or Java function. For an argument {@code x} of this type, a DAG file may also write
 * {@code x_name} with {@code x_file}, or {@code x_lambda}.
 *
 * @param text one of {@code module.function}, {@code path/in/bundle.py:function}, {@code lambda x: …} and {@code
 *     java:com.acme.Jobs.method}
 */
public record FunctionRef(String text) {}
