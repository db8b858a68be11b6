package io.idlewind.operators.call;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.FunctionRef;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskState;
import io.idlewind.operators.TestDag;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionsTest {
    private static final String JOBS = "io.idlewind.operators.call.FunctionsTest.Jobs.";

    @TempDir
    Path bundle;

    record Order(String itemName, int count) {}

    public static final class Jobs {
        public static String named(TaskContext task, LocalDate sinceDay, long limit, @Nullable String note) {
            return task.task().id() + " " + sinceDay.getDayOfWeek() + " " + limit + " " + note;
        }

        public String order(Order order) {
            return order.count() + " " + order.itemName();
        }

        public static Outcome<Void> skips() {
            return Outcome.skipped("not today");
        }

        public static Object gives(Object value) {
            return value;
        }

        public static void fails() throws IOException {
            throw new IOException("disk full");
        }

        public static String asksPython(TaskContext task) throws Exception {
            Attributes response =
                    new Attributes(Map.of("status_code", 200, "text", "{\"days\": 2}", "headers", Map.of("ETag", "x")));
            FunctionRef function = new FunctionRef("lambda logical_date, r, ds: "
                    + "[logical_date - timedelta(r.json()['days']), r.status_code, r.headers['etag'], ds]");
            List<?> result = (List<?>) Functions.call(task, function, List.of(Instant.EPOCH, response), Map.of());
            return result.getFirst().getClass().getSimpleName() + " " + result;
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        named | op_kwargs: {since_day: 2024-03-15, limit: '7'}             | only FRIDAY 7 null
        named | op_args: ['2024-03-16', 1, hi]                              | only SATURDAY 1 hi
        order | op_kwargs: {item_name: pens, count: 2}                      | 2 pens
        order | op_kwargs: {order: {itemName: pens, count: 2}}              | 2 pens
        asksPython | op_args: [] | Instant [1969-12-30T00:00:00Z, 200, x, 2024-03-15]
        """)
    void bindsArguments(String method, String arguments, String result) {
        assertThat(java(method, arguments).result()).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        named | op_kwargs: {limit: 7}                                 | needs the argument sinceDay
        named | op_kwargs: {since_day: 2024-03-15, limit: 7, nte: x}  | has no parameter for nte
        named | op_args: [2024-03-15, many]                           | the argument limit
        named | op_args: [2024-03-15, null]                           | is null
        named | op_args: [2024-03-15, 1.5]                            | the argument limit
        order | op_kwargs: {item_name: pens}                          | needs the argument count
        order | op_kwargs: {item_name: pens, count: null}             | count
        skips | op_args: [1]                                          | too few parameters
        fails | op_args: []                                           | java.io.IOException: disk full
        """)
    void saysWhatDoesNotFit(String method, String arguments, String failure) {
        assertThat(java(method, arguments).failure()).contains(failure);
    }

    @Test
    void anOutcomeIsPassedOn() {
        assertThat(java("skips", "").state()).isEqualTo(TaskState.SKIPPED);
    }

    @Test
    void branchesShortCircuitsAndSensors() {
        Map<String, TestDag.Task> tasks = new TestDag(bundle).run("""
                branch: {operator: BranchJavaOperator, java_callable: GIVES, op_args: [a]}
                a: {operator: ShortCircuitJavaOperator, java_callable: GIVES, op_args: [0], dependencies: [branch]}
                b: {operator: EmptyOperator, dependencies: [branch]}
                below: {operator: EmptyOperator, dependencies: [a]}
                ready: {operator: JavaSensor, java_callable: GIVES, op_args: [true]}
                never: {operator: JavaSensor, java_callable: GIVES, op_args: [false], timeout: 100}
                """.replace("GIVES", JOBS + "gives"));

        assertThat(Stream.of("a", "b", "below", "ready", "never")
                        .map(id -> tasks.get(id).state()))
                .containsExactly(
                        TaskState.SUCCESS, TaskState.SKIPPED, TaskState.SKIPPED, TaskState.SUCCESS, TaskState.FAILED);
    }

    private TestDag.Task java(String method, String arguments) {
        return new TestDag(bundle)
                .runTask("operator: JavaOperator\njava_callable: " + JOBS + method + "\n" + arguments);
    }
}
