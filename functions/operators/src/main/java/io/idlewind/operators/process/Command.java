package io.idlewind.operators.process;

import com.google.common.base.Splitter;
import java.io.File;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A program to run.
 *
 * @param arguments the program, which is looked up on the {@code PATH}, and its arguments
 * @param environment variables to set
 * @param inherits whether the worker's own variables are passed on too
 * @param folder where it runs; null for the worker's working folder
 */
public record Command(
        List<String> arguments,
        Map<String, String> environment,
        boolean inherits,
        @Nullable String folder) {
    /** The worker's bash, by its full name, since a command may be given another {@code PATH}. */
    public static final String BASH = Splitter.on(':')
            .splitToStream(System.getenv().getOrDefault("PATH", ""))
            .map(folder -> new File(folder, "bash"))
            .filter(file -> file.isFile() && file.canExecute())
            .map(File::getAbsolutePath)
            .findFirst()
            .orElse("/bin/bash");

    /** The text as one word of a shell command. */
    public static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
