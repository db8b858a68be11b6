import io.idlewind.api.Default;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.io.IOException;
import java.util.List;

/** Waits until enough files have arrived, and returns their names. The components are its arguments in YAML. */
public record FileCountSensor(String connId, @Templated String ending, @Default("1") int atLeast)
        implements Sensor<List<String>> {

    @Override
    public Outcome<List<String>> run(TaskContext task) throws IOException {
        List<String> names = task.hook(InboxHook.class, connId).namesEndingIn(ending);
        task.log().info(names.size() + " of " + atLeast + " files are there");
        return names.size() >= atLeast ? Outcome.success(names) : Outcome.notYet();
    }
}
