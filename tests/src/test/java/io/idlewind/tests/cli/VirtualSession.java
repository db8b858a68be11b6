package io.idlewind.tests.cli;

import io.idlewind.cli.command.Session;
import io.idlewind.cli.control.Installation;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.Engine;
import io.idlewind.engine.memory.MemoryRuntime;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.run.Run;
import java.time.Duration;
import java.util.Map;

/** Gives the commands a fresh installation in memory, whose clock jumps over waits. */
final class VirtualSession extends Session {
    VirtualSession(Terminal terminal, Map<String, String> environment) {
        super(terminal, environment);
    }

    @Override
    public Installation open(String stack) {
        MemoryRuntime runtime = new MemoryRuntime(now(), environment());
        return new Installation() {
            @Override
            public Engine engine() {
                return runtime.engine();
            }

            @Override
            public void pause() {
                runtime.advance(Duration.ofSeconds(1));
            }

            @Override
            public Run watch(RunKey run) {
                return runtime.await(run);
            }

            @Override
            public void close() {
                runtime.close();
            }
        };
    }
}
