package io.idlewind.tests.console;

import io.idlewind.tests.aws.EmulatedStack;
import io.idlewind.tests.aws.Emulator;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code idlewind console --stack}, in Chromium, with the packaged functions doing the work. */
class StackConsoleIT {
    @Test
    void goesFromAFailedRunToItsLogAndClearsIt(@TempDir Path folder) throws Exception {
        try (EmulatedStack stack = new EmulatedStack();
                Browser browser = new Browser()) {
            stack.deploy(Files.writeString(folder.resolve("nightly.yaml"), NightShift.DAG));
            String name = stack.stack().name();
            try (Served console = new Served(folder, Emulator.environment(), "console", "--stack", name)) {
                NightShift.mendsTheFailedRun(browser, console);
                browser.see(".top .tag", name);
                browser.click(".tabs a", "Source");
                browser.see(".source", "operator: BashOperator");
            }
        }
    }
}
