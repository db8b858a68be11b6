package io.idlewind.cli.control;

import io.idlewind.engine.Engine;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Run;
import java.time.Instant;
import java.util.List;

/** Where the commands act: the embedded store or a deployed stack. */
public interface Installation extends AutoCloseable {
    Engine engine();

    /** The options that lead a command here, each after a space, for the commands that messages suggest. */
    default String options() {
        return engine().ports().host().commandOptions();
    }

    /** Whether it is a deployed stack, where each read takes a while and costs money. */
    default boolean isRemote() {
        return !options().isEmpty();
    }

    /** Whether something other than this process will carry runs forward. */
    default boolean isServed() {
        return true;
    }

    /** Has this process do the work of a run that is about to be created, if it can. */
    default void expect(String dagId, String runId) {}

    /** Has this process take up a run that exists, if it can. */
    default void workOn(RunKey run) {}

    /** Has this process do the work of a backfill, if it can. */
    default void workOn(Backfill.Order order) {}

    /** Waits for as long as suits a display of progress. */
    void pause() throws InterruptedException;

    /** The run after such a pause, or sooner if it is known to have ended. */
    default Run watch(RunKey run) throws InterruptedException {
        pause();
        return engine().inspector().run(run);
    }

    /** Waits until the callbacks that this process has taken on have been tried. */
    default void awaitCallbacks() throws InterruptedException {}

    /** Why these DAGs could not run here, each as {@code file:line: what is wrong; what to do}. */
    default List<String> refusals(Deployment deployment) {
        return List.of();
    }

    /** Brings what lies outside the store into line with DAGs that were just deployed. */
    default void deployed(List<DagDefinition> dags) {}

    /** The same for a DAG that was just retired. */
    default void retired(String dagId) {}

    @Override
    void close();

    default Instant now() {
        return engine().ports().time().now();
    }
}
