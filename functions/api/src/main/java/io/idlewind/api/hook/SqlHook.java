package io.idlewind.api.hook;

import io.idlewind.api.TaskFailure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A database, over JDBC. Write {@code ?} for each parameter. A statement commits at once unless it is in a {@link
 * #transaction}, and an error is a {@link TaskFailure} that names the connection. Use a hook from one thread.
 *
 * <pre>{@code
 * record Order(long id, LocalDate placedOn, BigDecimal total) {}
 *
 * SqlHook shop = task.hook(SqlHook.class, "shop");
 * List<Order> orders = shop.records(Order.class, "SELECT * FROM orders WHERE placed_on = ?", task.run().day());
 * }</pre>
 */
public interface SqlHook {
    /** Runs one statement and returns the number of rows that it changed. */
    long run(String sql, @Nullable Object... parameters);

    /** Every row, as the list of its values. Dates and times are those of {@code java.time}. */
    List<List<@Nullable Object>> records(String sql, @Nullable Object... parameters);

    /**
     * Every row, as a record whose components match columns by name, whatever their case and underscores. Any other
     * type, such as {@code Long}, takes the value of the only column.
     */
    <R> List<R> records(Class<R> type, String sql, @Nullable Object... parameters);

    /** The first row, if there is one. */
    Optional<List<@Nullable Object>> first(String sql, @Nullable Object... parameters);

    /**
     * The rows, fetched as they are read, so there may be more than fit in memory. Outside a transaction they come over
     * a connection of their own, which leaves this hook free to write meanwhile.
     */
    Stream<List<@Nullable Object>> stream(String sql, @Nullable Object... parameters);

    /** The same, as records. */
    <R> Stream<R> stream(Class<R> type, String sql, @Nullable Object... parameters);

    /**
     * Inserts all the rows or none, in batches, and returns how many there were.
     *
     * @param table a name as SQL writes it, such as {@code sales.orders} or {@code "Orders"}
     * @param columns names likewise; none means all of the table's, in order
     */
    long insert(String table, List<String> columns, Stream<? extends List<?>> rows);

    /** The same for records. Their components, in snake case, name the columns. */
    <R extends Record> long insert(String table, Class<R> type, Stream<R> rows);

    /** Commits what the work does through this hook, or rolls it back if it throws. An inner one joins the outer. */
    void transaction(Runnable work);

    /** The JDBC connection that this hook uses. It is closed with the step. */
    java.sql.Connection connection();
}
