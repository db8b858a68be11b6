import io.idlewind.api.dag.Dag;
import io.idlewind.api.dag.DagBuilder;
import io.idlewind.api.dag.Output;
import java.time.Duration;
import java.util.List;

public class Etl {
    record Order(String item, long cents) {}

    public static Dag dag() {
        DagBuilder dag = Dag.builder("etl").schedule("0 6 * * *").retries(2, Duration.ofMinutes(1));
        Output<List<Order>> orders = dag.task("extract", task -> List.of(new Order("tea", 40), new Order("bun", 2)));
        dag.task("total", orders, Etl::total);
        return dag.build();
    }

    static long total(List<Order> orders) {
        return orders.stream().mapToLong(Order::cents).sum();
    }
}
