package io.idlewind.aws;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.port.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Remembers answers briefly, misses too, so that a fan-out stays within Parameter Store's 40 calls a second. */
final class CachedSecrets implements Secrets {
    private static final Duration FRESH = Duration.ofSeconds(10);

    private record Name(Kind kind, String name) {}

    private record Answer(Optional<String> value, Instant until) {}

    private final Supplier<Secrets> source;
    private final Time time;
    private final Cache<Name, Answer> answers =
            CacheBuilder.newBuilder().maximumSize(1000).build();

    /** Ages are taken from the wall clock, which runs on while Lambda has the process frozen. */
    CachedSecrets(Supplier<Secrets> source, Time time) {
        this.source = Suppliers.memoize(source::get);
        this.time = time;
    }

    @Override
    public Optional<String> get(Kind kind, String name) {
        Instant now = time.now();
        return answers.asMap()
                .compute(
                        new Name(kind, name),
                        (_, known) -> known != null && now.isBefore(known.until())
                                ? known
                                : new Answer(source.get().get(kind, name), now.plus(FRESH)))
                .value();
    }

    @Override
    public List<String> names(Kind kind) {
        return source.get().names(kind);
    }

    @Override
    public void put(Kind kind, String name, String value) {
        source.get().put(kind, name, value);
        answers.invalidate(new Name(kind, name));
    }

    @Override
    public boolean delete(Kind kind, String name) {
        boolean existed = source.get().delete(kind, name);
        answers.invalidate(new Name(kind, name));
        return existed;
    }
}
