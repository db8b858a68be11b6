package io.idlewind.operators.bash;

import io.idlewind.api.Aliases;
import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.call.Invocation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("Runs a command or script with bash. The last line that it prints becomes the XCom.")
public record BashOperator(
        @Doc("The command, or the name of a `.sh` or `.bash` template in the bundle.")
        @Templated(files = {".sh", ".bash"})
        Code bashCommand,

        @Doc("The command's variables, as text. They replace the worker's own unless `append_env` is set.")
        @Templated
        @Nullable
        Map<String, Object> env,

        @Doc("Whether `env` adds to the worker's variables.") @Default("false")
        boolean appendEnv,

        @Doc("The folder to run in. By default it is an empty one that is removed afterwards.") @Templated @Nullable
        String cwd,

        @Doc("The exit statuses that skip the task; null for none.")
        @Aliases("skip_exit_code")
        @Default("[99]")
        @Nullable
        List<Integer> skipOnExitCode,

        @Doc("The encoding of what the command prints.") @Default("utf-8")
        String outputEncoding,

        @Doc("A function that turns the last line into the XCom.") @Nullable
        FunctionRef outputProcessor)
        implements Operator<Object> {
    public BashOperator {
        Output.charset(outputEncoding);
    }

    @Override
    public Outcome<Object> run(TaskContext task) throws Exception {
        Output output = new Output(task.log(), outputEncoding);
        int status = new Bash(bashCommand, env, appendEnv, cwd).run(task, output);
        if (skipOnExitCode != null && skipOnExitCode.contains(status)) {
            return Outcome.skipped(Bash.describe(status));
        }
        if (status != 0) {
            return Outcome.failed(Bash.describe(status));
        }
        return outputProcessor == null
                ? Outcome.success(output.lastLine())
                : new Invocation(outputProcessor, List.of(output.lastLine()), Map.of()).asTask(task);
    }
}
