package io.idlewind.engine.load;

import com.google.common.base.Strings;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Asks the interpreter that runs callables whether it has Airflow. Nothing of Airflow's or the DAG's is imported. */
final class InstalledAirflow {
    private static final int PATIENCE_SECONDS = 10;
    // The working folder is not on a task's path, and a folder that merely has the name has no origin.
    private static final String PROBE = """
            import sys
            sys.path[:] = filter(None, sys.path)
            from importlib.util import find_spec
            sys.exit(not getattr(find_spec("airflow"), "origin", None))
            """;

    private InstalledAirflow() {}

    static boolean isPresent(Map<String, String> environment) {
        String chosen = Strings.nullToEmpty(environment.get("IDLEWIND_PYTHON"));
        ProcessBuilder probe = new ProcessBuilder(chosen.isBlank() ? "python3" : chosen, "-c", PROBE)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        probe.environment().putAll(environment);
        try {
            Process python = probe.start();
            try {
                return python.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) && python.exitValue() == 0;
            } finally {
                python.destroyForcibly();
            }
        } catch (IOException noInterpreter) {
            return false;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
