package io.idlewind.engine.port;

import org.jspecify.annotations.Nullable;

/** All that the engine needs from outside. With no {@code events}, none are published. */
public record Ports(
        Store store,
        Queue queue,
        Blobs blobs,
        Secrets secrets,
        @Nullable Events events,
        Time time,
        Host host) {}
