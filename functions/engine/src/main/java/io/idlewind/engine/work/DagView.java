package io.idlewind.engine.work;

import static java.util.Objects.requireNonNull;

import io.idlewind.api.DagInfo;
import io.idlewind.api.Operator;
import io.idlewind.api.Slot;
import io.idlewind.api.dag.Dag;
import io.idlewind.engine.bundle.BundleLoader;
import io.idlewind.engine.bundle.Bundles;
import io.idlewind.engine.graph.Graph;
import io.idlewind.engine.graph.Node;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A definition as a task sees it. Its bundle is fetched only if the task asks for a file or a class. */
final class DagView implements DagInfo, AutoCloseable {
    private final Graph graph;
    private final Bundles bundles;
    private Bundles.@Nullable Copy copy;

    DagView(Graph graph, Bundles bundles) {
        this.graph = graph;
        this.bundles = bundles;
    }

    @Override
    public String id() {
        return graph.dag().id();
    }

    @Override
    public Optional<String> description() {
        return Optional.ofNullable(graph.dag().display().description());
    }

    @Override
    public List<String> tags() {
        return graph.dag().display().tags();
    }

    @Override
    public List<String> taskIds() {
        return graph.nodes().stream().map(Node::id).toList();
    }

    @Override
    public ZoneId timezone() {
        return graph.dag().schedule().zone();
    }

    @Override
    public Optional<String> schedule() {
        return graph.timetable().text();
    }

    @Override
    public Optional<Slot> slotBefore(Instant logicalDate) {
        return graph.timetable().before(logicalDate);
    }

    @Override
    public Optional<Slot> slotAfter(Instant logicalDate) {
        return graph.timetable().after(logicalDate);
    }

    @Override
    public Path folder() {
        return requireNonNull(bundleRoot().resolve(graph.dag().origin().file()).getParent());
    }

    @Override
    public Path bundleRoot() {
        return copy().root();
    }

    @Override
    public ClassLoader classLoader() {
        return copy().classLoader();
    }

    Dag source() {
        return copy().dag(id());
    }

    /** Calls an operator, under the bundle's class loader if it is the user's code. */
    <T> T call(Operator<?> operator, Callable<T> call) throws Exception {
        Class<?> type = operator.getClass();
        boolean users = type.getClassLoader() instanceof BundleLoader
                || type.getPackageName().equals(Dag.class.getPackageName());
        return users ? BundleLoader.within(classLoader(), call) : call.call();
    }

    /** A template file beside the DAG's or on its search path, read as Python reads text. */
    Optional<String> template(String name) {
        return Stream.concat(
                        Stream.of(folder()),
                        graph.dag().templating().searchPath().stream().map(bundleRoot()::resolve))
                .flatMap(folder -> copy().text(folder, name).stream())
                .findFirst()
                .map(text -> (text.startsWith("\uFEFF") ? text.substring(1) : text).replace("\r\n", "\n"));
    }

    private synchronized Bundles.Copy copy() {
        if (copy == null) {
            copy = bundles.open(graph.dag().origin().bundle());
        }
        return copy;
    }

    @Override
    public synchronized void close() {
        if (copy != null) {
            copy.close();
        }
    }
}
