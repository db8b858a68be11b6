package io.idlewind.tests.console;

import static org.assertj.core.api.Assertions.assertThat;

/** What someone who has been paged does, which must go the same way on every installation. */
final class NightShift {
    /** Its first run fails, and passes when it is tried again. */
    static final String DAG = """
            nightly:
              schedule: "@once"
              start_date: 2024-01-01
              tasks:
                extract: {operator: EmptyOperator}
                load:
                  operator: BashOperator
                  bash_command: 'test {{ ti.try_number }} = 2 && echo "loaded $((6 * 7)) rows" || { echo "disk $((50 * 2))% full"; exit 3; }'
                  dependencies: [extract]
                publish: {operator: EmptyOperator, dependencies: [load]}
            """;

    private NightShift() {}

    static void mendsTheFailedRun(Browser browser, Served console) {
        browser.open(console.address());
        browser.see(".troubles a", "1 task failed");
        assertThat(browser.url()).doesNotContain("token");

        browser.click(".troubles a", "nightly");
        browser.see("aside .why", "exited with status 3");
        browser.click("aside .list a", "load");
        browser.see(".log", "disk 100% full");

        browser.click("aside button", "Clear");
        browser.see("dialog .some", "publish");
        assertThat(browser.count("dialog .some li")).isEqualTo(2);
        assertThat(browser.count("dialog [name=newest]:checked")).isOne();
        browser.confirm("Clear 2 tasks");

        browser.see(".log", "loaded 42 rows");
        browser.see(".cells .head .mark.success", "");
        assertThat(browser.count(".cells .body .mark.success")).isEqualTo(3);

        browser.click("aside .segments a", "Try 1");
        browser.see(".log", "disk 100% full");
        browser.open(browser.url());
        browser.see(".log", "disk 100% full");
        assertThat(browser.errors()).isEmpty();
    }
}
