package io.idlewind.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an argument whose text, at any depth, is rendered as a Jinja template before each step. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Templated {
    /** Endings, such as {@code .sql}, that make a value the name of a template file if the bundle holds that file. */
    String[] files() default {};
}
