package io.idlewind.aws.doctor;

import org.jspecify.annotations.Nullable;

/**
 * The result of one check.
 *
 * @param remedy what to do about it; null if all is well
 */
public record Finding(String check, String detail, @Nullable String remedy) {
    static Finding of(String check, String detail, boolean healthy, String remedy) {
        return new Finding(check, detail, healthy ? null : remedy);
    }

    public boolean isHealthy() {
        return remedy == null;
    }
}
