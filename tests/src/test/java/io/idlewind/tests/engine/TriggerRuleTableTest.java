package io.idlewind.tests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.TriggerRule;
import io.idlewind.engine.run.Tally;
import io.idlewind.engine.run.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class TriggerRuleTableTest {
    @Test
    void everyRuleDecidesAsAirflowDoesOrAsIntended() throws IOException {
        List<String> rows = Files.readAllLines(
                Path.of(System.getProperty("idlewind.root"), "tests/src/test/resources/conformance/trigger_rules.csv"));
        assertThat(rows).hasSize(1 + 13 * 55);
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split(",", -1);
            int[] counts =
                    Arrays.stream(cells, 1, 6).mapToInt(Integer::parseInt).toArray();
            Tally above = new Tally(counts[0], counts[1], counts[2], counts[3], counts[4]);
            TriggerRule rule = TriggerRule.valueOf(cells[0].toUpperCase(Locale.ROOT));
            assertThat(Verdict.of(rule, above, Tally.EMPTY).name())
                    .as(row)
                    .isEqualToIgnoringCase(cells[7].isEmpty() ? cells[6] : cells[7]);
        }
    }
}
