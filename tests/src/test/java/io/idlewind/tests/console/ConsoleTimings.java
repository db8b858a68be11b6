package io.idlewind.tests.console;

import io.idlewind.engine.bundle.Bundles;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Prints how long the console's largest views take in Chromium, from the start of a page load to the frame that shows
 * them: as the first view of an {@code ./idlewind serve dags} that started a second before, and then again. It is no
 * test, and runs only when it is named. Its store is kept in {@code target}, for looking at.
 */
class ConsoleTimings {
    private static final int LAUNCHES = 3;
    private static final String UNTIL_DRAWN = """
            return new Promise((done) => {
              const drawn = () => setTimeout(() => done(Math.round(performance.now())));
              const look = () => requestAnimationFrame(document.querySelector(arguments[0]) ? drawn : look);
              look();
            });
            """;

    private final Path folder = Path.of("target", "console-timings").toAbsolutePath();

    @Test
    void largeViews() throws Exception {
        if (!Files.exists(folder.resolve("filled"))) {
            Bundles.remove(folder);
            LargeStore.fill(Files.createDirectories(folder));
            Files.createFile(folder.resolve("filled"));
        }
        try (Browser browser = new Browser()) {
            time(browser, "home, its first screen", "", ".dags .body .mark");
            time(browser, "home, all 1,000 DAGs", "", ".troubles");
            time(browser, "grid, 100 runs by 500 tasks", "dag=grid&runs=100", ".cells .body .mark");
            time(browser, "graph, 2,000 tasks", "dag=graph&view=graph", ".box");
            time(browser, "log, 50 MB", "dag=log&task=talk", ".log div");
        }
    }

    private void time(Browser browser, String view, String query, String selector) throws Exception {
        List<String> launcher = List.of(System.getProperty("idlewind.root") + "/idlewind");
        List<Long> first = new ArrayList<>();
        List<Long> again = new ArrayList<>();
        for (int launch = 0; launch < LAUNCHES; launch++) {
            try (Served console = new Served(launcher, folder, Map.of(), "serve", "dags")) {
                Thread.sleep(1000);
                for (List<Long> times : List.of(first, again)) {
                    browser.open(console.page(query) + "#"
                            + URI.create(console.address()).getFragment());
                    times.add((Long) browser.run(UNTIL_DRAWN, selector));
                    browser.open("about:blank");
                }
            }
        }
        System.out.printf("%-28s medians: first %5d ms, again %5d ms%n", view, median(first), median(again));
    }

    private static long median(List<Long> millis) {
        return millis.stream().sorted().toList().get(LAUNCHES / 2);
    }
}
