package io.idlewind.tests.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.idlewind.tests.cli.Patience;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The console of {@code idlewind serve}, in Chromium. */
class BrowserTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)><u>pwned</u>";

    private static final String DAGS = """
            markup:
              schedule: "@once"
              start_date: 2024-01-01
              description: MARKUP
              doc_md: MARKUP
              tags: ["MARKUP"]
              params: {note: {type: string, default: "MARKUP", description: "MARKUP"}}
              task_groups:
                group:
                  tasks:
                    say:
                      operator: BashOperator
                      expand: {bash_command: ["echo 'MARKUP'"]}
                      map_index_template: "MARKUP"
                      outlets: ["s3://lake/MARKUP"]
            talker:
              schedule: "@once"
              start_date: 2024-01-01
              tasks:
                talk: {operator: BashOperator, bash_command: seq 60000, outlets: ["s3://lake/talk"]}
            report:
              params:
                region: {type: string, enum: [eu, us], default: eu}
                rows: {type: integer, minimum: 1}
              tasks:
                first: {operator: BashOperator, bash_command: "echo {{ params.region }} {{ params.rows }}"}
                slow: {operator: BashOperator, bash_command: "echo at $((2 * 4)); sleep 60", dependencies: [first]}
            """.replace("MARKUP", MARKUP);

    @TempDir
    static Path folder;

    private static Browser browser;
    private static Served console;

    @BeforeAll
    static void start() throws Exception {
        browser = new Browser();
        Path dags = Files.createDirectory(folder.resolve("dags"));
        Files.writeString(dags.resolve("nightly.yaml"), NightShift.DAG);
        Files.writeString(dags.resolve("others.yaml"), DAGS);
        Files.writeString(dags.resolve("broken.yaml"), "'<u>pwned</u>':\n  tasks: {a: {operator: '<u>pwned</u>'}}\n");
        console = new Served(folder, Map.of(), "serve", "dags");
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable started :
                Stream.of(browser, console).filter(Objects::nonNull).toList()) {
            started.close();
        }
    }

    @BeforeEach
    void signIn() {
        browser.open("about:blank");
        browser.open(console.address());
        browser.see(".dags", "nightly");
        browser.errors();
    }

    @Test
    void goesFromAFailedRunToItsLogAndClearsIt() {
        NightShift.mendsTheFailedRun(browser, console);
    }

    @Test
    void usersMarkupStaysTextInEveryView() {
        staysText(".dags .tag", MARKUP);
        staysText(".problems", "broken.yaml:");
        staysText(".problems", "<u>pwned</u>");
        browser.click("nav a", "Map");
        staysText(".box.asset", MARKUP);

        browser.open(console.page("dag=markup&task=group.say"));
        staysText(".heading", MARKUP);
        browser.click("aside .list a", MARKUP);
        staysText(".log", MARKUP);
        for (String tab : List.of("Rendered", "XCom")) {
            browser.click("aside .tabs a", tab);
            browser.see("aside .values h3", tab.equals("XCom") ? "return_value" : "bash_command");
            staysText("aside .values pre", MARKUP);
        }
        browser.click("aside .tabs a", "Callbacks");
        staysText("aside .list li", MARKUP);
        browser.see("aside .list .reason", "Delivered");
        browser.click(".tabs a", "Source");
        staysText(".source", MARKUP);
        browser.click("button", "Trigger");
        staysText("dialog .field", MARKUP);
        assertThat(browser.errors()).isEmpty();

        // No id can hold markup, but a link can claim that one does.
        String id = URLEncoder.encode(MARKUP, UTF_8);
        for (String query : List.of("dag=" + id, "dag=markup&run=" + id, "dag=markup&task=" + id)) {
            browser.open(console.page(query));
            staysText("[role=alert]", MARKUP);
        }
    }

    @Test
    void triggersWithAFormFollowsTheLogAndCancelsByKeyboard() {
        browser.press("/");
        browser.type("input[type=search]", "report", Keys.ENTER);
        browser.see(".empty", "No runs yet");

        browser.press("t");
        browser.see("dialog [role=alert]", "rows");
        browser.type("dialog [name=region]", "us");
        browser.type("dialog [name=rows]", "9007199254740993");
        browser.see("dialog .preview pre", "9007199254740993");
        browser.confirm("Trigger");

        browser.see(".cells .body .mark.success", "");
        browser.press("j");
        browser.see(".log", "us 9007199254740993");
        browser.press("j");
        browser.see(".log", "at 8");
        browser.see("aside .state", "running");

        browser.press(Keys.ESCAPE);
        browser.see("aside button", "Cancel run");
        browser.press("x");
        browser.see("dialog .some", "slow");
        browser.confirm("Cancel the run");
        browser.see(".cells .head .mark.failed", "");
    }

    @Test
    void drawsEveryViewAndFoldsGroups() {
        browser.open(console.page("dag=markup&view=graph"));
        browser.see(".box.mapped_task .counts .mark.success", "");
        browser.click(".box.open_group .caret", "");
        browser.see(".box.folded_group", "group");
        assertThat(browser.count(".box")).isOne();

        browser.press("3");
        browser.see(".timeline .body .part.working", "");
        browser.press("4");
        browser.see(".tools", "Successes: median");
        browser.press("5");
        browser.see(".versions", "1 recent run");
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    void downloadsTheWholeOfALogThatItShowsInPart(@TempDir Path downloads) throws Exception {
        browser.open(console.page("dag=talker&run=latest&task=talk"));
        browser.see(".log", "60000\n");
        browser.see(".log button", "Load earlier lines");
        browser.see("aside .state", "success");
        browser.saveDownloadsIn(downloads);

        browser.click("aside button", "Download");

        Path file = downloads.resolve("talker-scheduled__2024-01-01T00_00_00+00_00-talk-1.log");
        Patience.until("it is saved", () -> Files.exists(file) && Files.size(file) > 0);
        assertThat(Files.readAllLines(file))
                .filteredOn(line -> line.matches("\\d+"))
                .hasSize(60_000);
    }

    @Test
    void narrowsTheMapToWhatLeadsToAndFromOneDag() {
        browser.click("nav a", "Map");
        browser.see(".box", "talker");
        assertThat(browser.count(".box")).isEqualTo(4);
        browser.click(".box.asset a", "s3://lake/talk");
        browser.see(".box.current", "s3://lake/talk");
        assertThat(browser.count(".box")).isEqualTo(2);
    }

    /** The timer that each reading sets is noted and fired at once. A stack's pace is the default. */
    @Test
    void onAStackReadingSlowsWhileNothingChanges() {
        Object waits = browser.run("""
                const outcomes = ["changed", "same", "same", "same", "same", "same", "same", "changed", "done"];
                const waits = [];
                const real = setTimeout;
                return import("/lib/live.js").then(({ poll }) => new Promise((done, fail) => poll(async () => {
                  if (outcomes.length === 1) {
                    done(waits.join());
                  } else {
                    window.setTimeout = (next, wait) => {
                      window.setTimeout = real;
                      waits.push(wait);
                      real(next);
                    };
                  }
                  return outcomes.shift();
                }, fail)));
                """);
        assertThat(waits).isEqualTo("4000,6000,9000,13500,20250,30000,30000,4000");
    }

    @Test
    void anotherOriginCanNeitherReadNorActNorFrame() throws IOException {
        HttpServer elsewhere = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        elsewhere.createContext("/", exchange -> {
            byte[] page = ("<iframe src='" + console.page("") + "'></iframe>").getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
            exchange.close();
        });
        elsewhere.start();
        try {
            browser.open("http://127.0.0.1:" + elsewhere.getAddress().getPort());
            String[] address = console.address().split("#token=", -1);
            Object outcomes = browser.run("""
                    const [base, token] = arguments;
                    const headers = {Authorization: `Bearer ${token}`};
                    const body = JSON.stringify({dag: "markup", paused: true});
                    return Promise.allSettled([
                      fetch(`${base}api/dags`, {headers}),
                      fetch(`${base}api/pause`, {method: "POST", headers, body}),
                      fetch(`${base}api/pause`, {method: "POST", mode: "no-cors", body}),
                    ]).then((all) => all.map((each) => each.status).join());
                    """, address[0], address[1]);
            assertThat(outcomes).isEqualTo("rejected,rejected,rejected");
            assertThat(browser.errors()).anyMatch(error -> error.contains("frame-ancestors"));
        } finally {
            elsewhere.stop(0);
        }
        browser.open(console.page("dag=markup"));
        browser.see(".switch[aria-checked=true]", "");
    }

    @Test
    void showsNothingWithoutTheToken() {
        browser.run("localStorage.clear()");
        browser.open(console.page("dag=nightly"));
        browser.see(".empty", "no key");
        assertThat(browser.text()).doesNotContain("extract");
    }

    private static void staysText(String selector, String text) {
        browser.see(selector, text);
        assertThat(browser.count("u, img[src=x]")).isZero();
    }
}
