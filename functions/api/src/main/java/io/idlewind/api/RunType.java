package io.idlewind.api;

import java.util.Locale;

/** What started a run. It prints as in Airflow. */
public enum RunType {
    MANUAL,
    SCHEDULED,
    BACKFILL,
    ASSET_TRIGGERED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
