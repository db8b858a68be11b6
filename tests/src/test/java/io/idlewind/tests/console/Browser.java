package io.idlewind.tests.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium from the PATH. Every step waits for the page, since the page draws itself as answers come. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    /** Selenium warns that it has no DevTools bindings, which these tests do not use. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;

    Browser() {
        Optional<File> browser = onPath("chromium", "chromium-browser", "google-chrome");
        Optional<File> chromedriver = onPath("chromedriver");
        boolean found = browser.isPresent() && chromedriver.isPresent();
        String missing = "there is no chromium and chromedriver on the PATH; install chromium and chromium-driver";
        if (Boolean.parseBoolean(System.getenv("IDLEWIND_TEST_REQUIRE_SERVICES"))) {
            assertThat(found).as(missing).isTrue();
        }
        assumeTrue(found, missing);

        SELENIUM.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(browser.orElseThrow())
                .addArguments(
                        "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--window-size=1360,900")
                .addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync");
        if (new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver.orElseThrow())
                        .build(),
                options);
    }

    void open(String url) {
        driver.get(url);
    }

    void saveDownloadsIn(Path folder) {
        driver.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder.toString()));
    }

    String url() {
        return driver.getCurrentUrl();
    }

    void click(String selector, String text) {
        until(
                "a " + selector + " to click that says " + text,
                () -> driver.findElements(By.cssSelector(selector)).stream()
                        .filter(element -> element.getText().contains(text))
                        .findFirst()
                        .map(element -> {
                            element.click();
                            return true;
                        })
                        .orElse(false));
    }

    void type(String selector, CharSequence... keys) {
        see(selector, "");
        driver.findElement(By.cssSelector(selector)).sendKeys(keys);
    }

    void press(CharSequence key) {
        new Actions(driver).sendKeys(key).perform();
    }

    /** Waits for an element that holds the text. */
    void see(String selector, String text) {
        String script =
                "return [...document.querySelectorAll(arguments[0])].some(each => each.textContent.includes(arguments[1]))";
        until("a " + selector + " that says " + text, () -> (Boolean) run(script, selector, text));
    }

    /** Sends the open dialog's request, once its preview has come and its button says this. */
    void confirm(String words) {
        click("dialog button.primary[aria-disabled=false]", words);
        until("the dialog to close", () -> count("dialog") == 0);
    }

    int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    String text() {
        return (String) run("return document.body.innerText");
    }

    /** Runs a function's body, and waits for it if it returns a promise. */
    Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** The errors since this was last asked, among them whatever the content security policy blocked. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }

    private void until(String what, BooleanSupplier condition) {
        WebDriverException last = null;
        for (Instant limit = Instant.now().plus(PATIENCE); Instant.now().isBefore(limit); ) {
            try {
                if (condition.getAsBoolean()) {
                    return;
                }
            } catch (WebDriverException redrawn) {
                last = redrawn;
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
        }
        throw new AssertionError("gave up waiting for " + what + " in:\n" + text() + "\n" + errors(), last);
    }

    private static Optional<File> onPath(String... names) {
        return Splitter.on(File.pathSeparator)
                .splitToStream(System.getenv("PATH"))
                .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
    }
}
