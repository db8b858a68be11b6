package io.idlewind.api;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** The DAG that a task belongs to. */
public interface DagInfo {
    String id();

    Optional<String> description();

    List<String> tags();

    List<String> taskIds();

    ZoneId timezone();

    /** The schedule as written, such as {@code 0 6 * * *}; empty if the DAG runs only when triggered. */
    Optional<String> schedule();

    /** The last slot of the schedule whose logical date is before the given one. */
    Optional<Slot> slotBefore(Instant logicalDate);

    /** The first slot of the schedule whose logical date is after the given one. */
    Optional<Slot> slotAfter(Instant logicalDate);

    /** The folder of the DAG's file, in a copy of the bundle that the run started with. Treat it as read-only. */
    Path folder();

    /** The top of that copy: the folder that was deployed. */
    Path bundleRoot();

    /** Loads the Java classes of the bundle. */
    ClassLoader classLoader();
}
