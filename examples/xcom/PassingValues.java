import io.idlewind.api.dag.Dag;
import io.idlewind.api.dag.DagBuilder;
import io.idlewind.api.dag.Output;
import io.idlewind.api.dag.Task;
import java.util.List;
import java.util.stream.IntStream;

/** Three ways to pass values between tasks. Run it with {@code idlewind run examples/xcom}. */
public class PassingValues {
    record Reading(int sensor, double celsius) {}

    public static Dag dag() {
        DagBuilder dag = Dag.builder("xcom");

        // By key.
        Task<Void> push = dag.task("push", task -> {
            task.xcom().push("colour", "teal");
        });
        dag.task("pull", push.output("colour", String.class), colour -> "the colour is " + colour);

        // Summing two tasks.
        Output<Integer> apples = dag.task("apples", task -> 40);
        Output<Integer> pears = dag.task("pears", task -> 2);
        dag.task("sum", apples, pears, Integer::sum);

        // A large payload goes to the blob store, which is S3 on AWS, with no change to the code.
        Output<List<Reading>> readings = dag.task("measure", dag.param("readings", 20_000), count -> IntStream.range(0, count)
                .mapToObj(sensor -> new Reading(sensor, sensor % 40))
                .toList());
        dag.task("average", readings, all -> all.stream().mapToDouble(Reading::celsius).average().orElse(0));

        return dag.build();
    }
}
