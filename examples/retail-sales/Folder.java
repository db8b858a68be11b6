import io.idlewind.api.TaskContext;
import io.idlewind.api.hook.S3Hook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A folder on this disk, or an s3:// prefix. Tasks on Lambda share no disk, so there it must be the latter. */
record Folder(TaskContext task, String location) {
    static Folder of(TaskContext task, String param) {
        return new Folder(task, task.params().get(param).toString().replaceFirst("/+$", ""));
    }

    List<String> read(String name) throws IOException {
        return location.startsWith("s3://")
                ? s3().read(bucket(), key(name)).lines().toList()
                : Files.readAllLines(local().resolve(name));
    }

    void write(String name, List<String> lines) throws IOException {
        if (location.startsWith("s3://")) {
            s3().write(String.join("\n", lines) + "\n", bucket(), key(name));
        } else {
            Files.write(Files.createDirectories(local()).resolve(name), lines);
        }
    }

    /** An empty location is the DAG's own folder. */
    private Path local() {
        return location.isEmpty() ? task.dag().folder() : Path.of(location).toAbsolutePath();
    }

    private S3Hook s3() {
        return task.hook(S3Hook.class, "aws_default");
    }

    private String bucket() {
        return location.split("/")[2];
    }

    private String key(String name) {
        return (location + "/" + name).split("/", 4)[3];
    }
}
