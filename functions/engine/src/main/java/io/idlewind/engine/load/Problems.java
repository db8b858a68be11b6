package io.idlewind.engine.load;

import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects problems, so that one fault does not hide the next. */
final class Problems {
    private final Set<Problem> all;
    private final @Nullable String dagId;
    private int errors;

    Problems() {
        this(new LinkedHashSet<>(), null);
    }

    private Problems(Set<Problem> all, @Nullable String dagId) {
        this.all = all;
        this.dagId = dagId;
    }

    /** A view that puts what it is told down to one DAG, and counts that DAG's errors. */
    Problems about(String dag) {
        return new Problems(all, dag);
    }

    void error(Fault fault) {
        add(Problem.Severity.ERROR, fault);
    }

    void error(Node place, String message) {
        error(place.fault(message));
    }

    void warn(Fault fault) {
        add(Problem.Severity.WARNING, fault);
    }

    void warn(Node place, String message) {
        warn(place.fault(message));
    }

    void add(Problem.Severity severity, Fault fault) {
        errors += severity == Problem.Severity.ERROR ? 1 : 0;
        String message = PlainValues.withSecretsNamed(fault.message()).replaceAll("\\p{Cntrl}+", " ");
        all.add(new Problem(fault.file(), fault.line(), severity, message, dagId));
    }

    void addAll(List<Problem> problems) {
        all.addAll(problems);
    }

    /** The result of the work, or nothing if it met a fault, which is noted. */
    <T> Optional<T> attempt(Supplier<@Nullable T> work) {
        try {
            return Optional.ofNullable(work.get());
        } catch (Fault fault) {
            error(fault);
            return Optional.empty();
        }
    }

    /** Does the work, and notes the fault that ends it, if any. */
    void check(Runnable work) {
        try {
            work.run();
        } catch (Fault fault) {
            error(fault);
        }
    }

    int errors() {
        return errors;
    }

    List<Problem> sorted() {
        List<Problem> sorted = new ArrayList<>(all);
        if (sorted.size() > 1) {
            sorted.sort(Comparator.comparing(Problem::file).thenComparingInt(Problem::line));
        }
        return Collections.unmodifiableList(sorted);
    }
}
