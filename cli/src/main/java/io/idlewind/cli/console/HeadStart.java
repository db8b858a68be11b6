package io.idlewind.cli.console;

import io.idlewind.cli.diagram.Diagram;
import io.idlewind.cli.diagram.Layout;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Readies a new process for its first view while the browser is still fetching the page's files. Until someone opens the
 * page it does nothing, so a scheduler that nobody looks at pays nothing for it.
 */
final class HeadStart {
    /** ELK takes most of a second to load, so that waits until the first view has been drawn. */
    private static final long LAYOUT_DELAY_MILLIS = 2000;

    private final Api api;
    private final Executor threads;
    private @Nullable CompletableFuture<?> rehearsal;

    HeadStart(Api api, Executor threads) {
        this.api = api;
        this.threads = threads;
    }

    /** Asks, for no one, what the page at this address is about to ask. A fault is left for the page to meet. */
    synchronized void take(@Nullable String query) {
        if (rehearsal == null) {
            rehearsal = CompletableFuture.runAsync(() -> rehearse(Request.ofQuery(query)), threads)
                    .exceptionally(_ -> null);
            CompletableFuture.delayedExecutor(LAYOUT_DELAY_MILLIS, TimeUnit.MILLISECONDS, threads)
                    .execute(HeadStart::loadLayout);
        }
    }

    /** A request that went ahead would read the same definitions a second time. */
    synchronized void await() {
        if (rehearsal != null) {
            rehearsal.join();
        }
    }

    private void rehearse(Request page) {
        Optional<String> dagId = page.optional("dag");
        if (dagId.isEmpty()) {
            ask("dags", Map.of("limit", 1));
        } else {
            ask("grid", Map.of("dag", dagId.get(), "limit", 2));
            ask("dag", Map.of("dag", dagId.get()));
        }
    }

    private void ask(String route, Map<String, Object> arguments) {
        var _ = api.route("GET", Api.PREFIX + route).apply(new Request(arguments));
    }

    private static void loadLayout() {
        Layout.of(new Diagram(
                Stream.of("a", "b")
                        .map(key -> new Diagram.Box(key, Diagram.Kind.TASK, key, key, "", null))
                        .toList(),
                List.of(new Diagram.Link("a", "b"))));
    }
}
