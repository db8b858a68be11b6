package io.idlewind.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What an operator needs of its worker, so that {@code deploy} can refuse it where that is missing. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Needs {
    Facility value();

    /** Something that not every worker has. */
    enum Facility {
        PYTHON,
        /** A disk that other tasks write to. */
        SHARED_DISK
    }
}
