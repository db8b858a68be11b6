package io.idlewind.operators.bash;

import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("Runs a command with bash until it exits with status 0.")
public record BashSensor(
        @Doc("The command, or the name of a `.sh` or `.bash` template in the bundle.")
        @Templated(files = {".sh", ".bash"})
        Code bashCommand,

        @Doc("The command's variables, as text. They replace the worker's own.") @Templated @Nullable
        Map<String, Object> env,

        @Doc("If set, only this status means \"not yet\", and any other but 0 fails the task for good.") @Nullable
        Integer retryExitCode,

        @Doc("The encoding of what the command prints.") @Default("utf-8")
        String outputEncoding)
        implements Sensor<Void> {
    public BashSensor {
        Output.charset(outputEncoding);
    }

    @Override
    public Outcome<Void> run(TaskContext task) throws IOException, InterruptedException {
        int status = new Bash(bashCommand, env, false, null).run(task, new Output(task.log(), outputEncoding));
        if (status == 0) {
            return Outcome.done();
        }
        if (retryExitCode != null && retryExitCode != status) {
            return Outcome.failedForGood(Bash.describe(status));
        }
        task.log().info("Not yet: " + Bash.describe(status));
        return Outcome.notYet();
    }
}
