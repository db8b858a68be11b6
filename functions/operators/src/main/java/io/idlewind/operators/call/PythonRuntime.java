package io.idlewind.operators.call;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Python side of a call, unpacked into a private folder where Python keeps its bytecode between tasks. */
final class PythonRuntime {
    static final String SCRIPT = "run_task.py";

    private static final List<String> FILES = List.of(
            SCRIPT,
            "_idlewind/__init__.py",
            "_idlewind/airflow.py",
            "_idlewind/call.py",
            "_idlewind/channel.py",
            "_idlewind/context.py",
            "_idlewind/dates.py",
            "_idlewind/forks.py",
            "_idlewind/imports.py",
            "_idlewind/values.py");

    private static @Nullable Path unpacked;

    private PythonRuntime() {}

    static String interpreter() {
        String chosen = System.getenv("IDLEWIND_PYTHON");
        return chosen == null || chosen.isBlank() ? "python3" : chosen;
    }

    /** It is unpacked again if the system has cleaned up its temporary files. */
    static synchronized Path folder() throws IOException {
        Path folder = unpacked;
        if (folder == null || !FILES.stream().map(folder::resolve).allMatch(Files::exists)) {
            folder = unpack();
            unpacked = folder;
        }
        return folder;
    }

    private static Path unpack() throws IOException {
        Path folder = Files.createTempDirectory("idlewind");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(folder)));
        Files.createDirectory(folder.resolve("_idlewind"));
        for (String file : FILES) {
            Files.write(folder.resolve(file), Resources.toByteArray(Resources.getResource(PythonRuntime.class, file)));
        }
        return folder;
    }

    private static void remove(Path folder) {
        try {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException _) {
            // It holds nothing of the user's, and the system cleans up its temporary files.
        }
    }
}
