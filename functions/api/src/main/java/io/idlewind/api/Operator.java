package io.idlewind.api;

/**
 * A kind of task. Write it as a public record: its components, in snake case, are the task's arguments.
 *
 * <pre>{@code
 * public record Greet(@Templated String name, @Default("1") int times) implements Operator<String> {
 *     public Outcome<String> run(TaskContext task) {
 *         return Outcome.success(("hello " + name + "\n").repeat(times));
 *     }
 * }
 * }</pre>
 *
 * <p>An argument is required unless it has a {@link Default} or is {@code @Nullable}. Throw {@link
 * IllegalArgumentException} from the constructor to refuse a combination of arguments.
 *
 * @param <T> the result, which becomes the XCom {@code return_value}
 */
@FunctionalInterface
public interface Operator<T> {
    /**
     * Does the work, at most once for each try. An exception fails the try, which then follows {@code retries}. On a
     * timeout or a cancel the thread is interrupted: stop what you started and let the exception out.
     */
    Outcome<T> run(TaskContext task) throws Exception;
}
