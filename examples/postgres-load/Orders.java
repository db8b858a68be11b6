import io.idlewind.api.TaskContext;
import io.idlewind.api.hook.SqlHook;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;

public class Orders {
    record Order(int id, String customer, int totalCents) {
        static Order parse(String line) {
            String[] cells = line.split(",");
            return new Order(Integer.parseInt(cells[0]), cells[1], Integer.parseInt(cells[2]));
        }
    }

    /** Replaces the table's rows with the file's, all or nothing. */
    public static void load(TaskContext task, String file, String connection) throws IOException {
        SqlHook warehouse = task.hook(SqlHook.class, connection);
        try (Stream<String> lines = Files.lines(task.dag().folder().resolve(file))) {
            warehouse.transaction(() -> {
                warehouse.run("DELETE FROM example_orders");
                long rows = warehouse.insert("example_orders", Order.class, lines.skip(1).map(Order::parse));
                task.log().info("Loaded " + rows + " orders");
            });
        }
    }
}
