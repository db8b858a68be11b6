package io.idlewind.operators.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.TaskState;
import io.idlewind.operators.TestDag;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChoosingTest {
    @TempDir
    Path bundle;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        a             | a
        [a, c]        | a c
        "['a', 'b']"  | a b
        "('c',)"      | c
        " b\\n"       | b
        None          | ``
        ""            | ``
        []            | ``
        """)
    void aBranchFollowsWhatItsTemplatePrints(String follow, String followed) {
        assertThat(succeededBelow("operator: BranchOperator\n  follow: " + follow))
                .isEqualTo(followed);
    }

    @ParameterizedTest
    @CsvSource({"true, a b c", "'\"True\"', a b c", "3, a b c", "'\"False\"', ''", "None, ''", "0.0, ''"})
    void aConditionStopsUnlessItHolds(String condition, String followed) {
        assertThat(succeededBelow("operator: ConditionOperator\n  condition: " + condition))
                .isEqualTo(followed);
    }

    @Test
    void otherTextIsNoCondition() {
        assertThat(new TestDag(bundle)
                        .runTask("operator: ConditionOperator\ncondition: rows > 0")
                        .failure())
                .contains("neither true nor false");
    }

    private String succeededBelow(String chooser) {
        Map<String, TestDag.Task> tasks = new TestDag(bundle).run("choose:\n  " + chooser + """

                a: {operator: EmptyOperator, dependencies: [choose]}
                b: {operator: DummyOperator, dependencies: [choose]}
                c: {operator: EmptyOperator, dependencies: [choose]}
                """);
        assertThat(tasks.get("choose").state()).isEqualTo(TaskState.SUCCESS);
        return Stream.of("a", "b", "c")
                .filter(id -> tasks.get(id).state() == TaskState.SUCCESS)
                .collect(Collectors.joining(" "));
    }
}
