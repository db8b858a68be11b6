package io.idlewind.api;

import java.lang.reflect.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Values that the tasks of a run pass to each other. They are stored as JSON, and come back as maps, lists, strings,
 * numbers and booleans unless a type is given.
 */
public interface XCom {
    String RETURN_VALUE = "return_value";

    /** Other tasks see the value once this try has ended. */
    void push(String key, @Nullable Object value);

    /**
     * Stores what has been pushed now, instead of when the step ends. A check that repeats a lost one can then pull it,
     * so call this before destroying the only other copy.
     */
    void save();

    /**
     * One task's value. A mapped task gives the list of its instances' values, except inside the same mapped group,
     * where it gives that of the instance with this task's index.
     */
    Optional<Object> pull(String taskId, String key);

    /** Airflow's {@code xcom_pull}, with the same shapes of result. */
    @Nullable
    Object pull(Query query);

    /** Converts a pulled value to a record, a list of records or any other type that Jackson reads. */
    @Nullable
    Object convert(@Nullable Object value, Type type);

    /** A task's result, as the given type. */
    @SuppressWarnings("unchecked") // Class.cast would refuse int.class.
    default <T> Optional<T> pull(String taskId, Class<T> type) {
        return pull(taskId, RETURN_VALUE).map(value -> (T) convert(value, type));
    }

    /**
     * The arguments of {@code xcom_pull}.
     *
     * @param taskIds a string, a list of them, or null for this task's own value and then its ancestors'
     * @param mapIndexes a number, a list of them, or null for all
     * @param dagId another DAG, whose run with the same logical date is read
     */
    record Query(
            @Nullable Object taskIds,
            String key,
            @Nullable Object mapIndexes,
            @Nullable Object fallback,
            @Nullable String dagId) {}
}
