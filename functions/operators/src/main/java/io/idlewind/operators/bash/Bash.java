package io.idlewind.operators.bash;

import com.google.common.base.CharMatcher;
import io.idlewind.api.Code;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.operators.process.Child;
import io.idlewind.operators.process.Command;
import io.idlewind.operators.process.Environment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of a command, as the operator and the sensor share it. */
record Bash(
        Code command,
        @Nullable Map<String, Object> env,
        boolean appendEnv,
        @Nullable String cwd) {
    /** Returns the exit status. */
    int run(TaskContext task, Output output) throws IOException, InterruptedException {
        Script script = Script.of(command);
        if (cwd != null && cwd.contains("\0")) {
            throw new TaskFailure("cwd holds a NUL character, which no folder's name can");
        }
        // Under a locale such as C the JVM cannot spell other names, and leaves them to the shell's cd.
        if (cwd != null && CharMatcher.ascii().matchesAllOf(cwd) && !new File(cwd).isDirectory()) {
            throw new TaskFailure("cwd is '" + cwd + "', which is not a folder");
        }
        Path work = Files.createTempDirectory(task.scratch(), "bash");
        // A file has no limit on its size, and its bytes do not depend on the JVM's locale.
        List<String> arguments = List.of(Command.BASH, script.writeBeside(work).toString());
        boolean inherits = env == null || appendEnv;
        Command bash = new Command(
                arguments, Environment.of(task, variables(), inherits), inherits, cwd == null ? work.toString() : cwd);
        task.log().info("Running: " + command.text().strip());
        try (output;
                Child child = Child.start(bash, output)) {
            return child.await();
        }
    }

    private Map<String, String> variables() {
        Map<String, String> variables = new LinkedHashMap<>();
        if (env != null) {
            env.forEach((name, value) -> {
                if (!(value instanceof String text)) {
                    throw new TaskFailure("env." + name + " is not text; put it in quotes");
                }
                variables.put(name, text);
            });
        }
        return variables;
    }

    static String describe(int status) {
        String meaning = switch (status) {
            case 126 -> " (a file could not be executed)";
            case 127 -> " (a command was not found)";
            case 137 -> " (killed, perhaps for lack of memory)";
            default -> "";
        };
        return "the command exited with status " + status + meaning;
    }
}
