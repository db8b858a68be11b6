import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.hook.S3Hook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A place where files arrive: the folder or s3:// prefix in a connection's extra {@code location}. */
public class InboxHook {
    private final TaskContext task;
    private final String location;

    public InboxHook(TaskContext task, String connectionId) {
        this.task = task;
        location = task.connection(connectionId)
                .extra("location")
                .orElseThrow(() -> new TaskFailure("connection '" + connectionId + "' needs the extra 'location'"));
    }

    public List<String> namesEndingIn(String ending) throws IOException {
        try (Stream<String> names = names()) {
            return names.filter(name -> name.endsWith(ending)).sorted().toList();
        }
    }

    private Stream<String> names() throws IOException {
        if (!location.startsWith("s3://")) {
            return Files.list(Path.of(location)).map(file -> file.getFileName().toString());
        }
        String[] parts = (location.replaceFirst("/+$", "") + "/").split("/", 4);
        return task.hook(S3Hook.class, "aws_default")
                .list(parts[2], parts[3])
                .map(object -> object.key().substring(parts[3].length()));
    }
}
