package io.idlewind.cli.control;

import io.idlewind.cli.embedded.EmbeddedRuntime;
import io.idlewind.engine.Engine;
import io.idlewind.engine.dag.Backfill;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Run;
import java.time.Duration;

/** The embedded store, with this process's own workers. */
public record LocalInstallation(EmbeddedRuntime runtime) implements Installation {
    private static final Duration PAUSE = Duration.ofMillis(100);

    @Override
    public Engine engine() {
        return runtime.engine();
    }

    @Override
    public boolean isServed() {
        return runtime.isServed();
    }

    @Override
    public void expect(String dagId, String runId) {
        runtime.expect(dagId, runId);
    }

    @Override
    public void workOn(RunKey run) {
        runtime.workOn(run);
    }

    @Override
    public void workOn(Backfill.Order order) {
        runtime.workOn(order);
    }

    @Override
    public void pause() throws InterruptedException {
        Thread.sleep(PAUSE);
        runtime.requireWorking();
    }

    @Override
    public Run watch(RunKey run) throws InterruptedException {
        return runtime.await(run, PAUSE);
    }

    @Override
    public void awaitCallbacks() throws InterruptedException {
        do {
            pause();
        } while (runtime.isBusy());
    }

    @Override
    public void close() {
        runtime.close();
    }
}
