package io.idlewind.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The value of an argument that a task leaves out. An explicit null overrides it if the argument is nullable. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Default {
    /** The text itself for a {@code String}, {@link Code} or enum, seconds for a {@code Duration}, otherwise JSON. */
    String value();
}
