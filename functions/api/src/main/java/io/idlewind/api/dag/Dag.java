package io.idlewind.api.dag;

import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import java.util.HashMap;
import java.util.Map;

/**
 * A DAG written in Java. Idlewind finds each static method that takes nothing and returns one, or a list of them.
 *
 * <pre>{@code
 * public static Dag dailyRevenue() {
 *     DagBuilder dag = Dag.builder("daily_revenue").schedule("0 6 * * *").retries(2, ofMinutes(10));
 *     Output<List<Order>> orders = dag.task("extract", task -> Shop.ordersOn(task.logicalDate()));
 *     Output<Money> revenue = dag.task("total", orders, Order::sum);
 *     dag.task("publish", revenue, Ledger::record).timeout(ofMinutes(2));
 *     return dag.build();
 * }
 * }</pre>
 *
 * <p>Each worker calls that method again to find the lambdas, so it must be quick and build the same tasks every time.
 */
public final class Dag {
    private final String id;
    private final Document document;
    private final Map<String, Body> bodies = new HashMap<>();

    Dag(Member dag) {
        id = dag.name;
        document = new Document(dag);
        dag.allTasks().forEach(task -> {
            if (task.body != null) {
                bodies.put(task.id(), task.body);
            }
        });
    }

    public static DagBuilder builder(String id) {
        return new DagBuilder(id);
    }

    public String id() {
        return id;
    }

    Document document() {
        return document;
    }

    Body bodyOf(String taskId) {
        Body body = bodies.get(taskId);
        if (body == null) {
            throw differs("lambda for the task '" + taskId + "'");
        }
        return body;
    }

    Work.Action<TaskContext> callback(int number) {
        if (number >= document.callbacks().size()) {
            throw differs("such callback");
        }
        return document.callbacks().get(number);
    }

    private TaskFailure differs(String missing) {
        return new TaskFailure("on this worker the DAG '" + id + "' has no " + missing
                + "; its method must build the same DAG wherever and whenever it is called");
    }
}
