package io.idlewind.engine.load;

import io.idlewind.api.Aliases;
import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Library;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.ShortCircuit;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Operators that are only declared, for the loader to check DAGs against. */
public final class SampleLibrary implements Library {
    @Override
    public List<Class<?>> types() {
        return List.of(
                EmptyOperator.class,
                BashOperator.class,
                PythonOperator.class,
                ShortCircuitOperator.class,
                PythonSensor.class,
                ExternalTaskSensor.class,
                CopyOperator.class,
                SlackNotifier.class);
    }

    /** Never run. */
    public interface Declared extends Operator<Void> {
        @Override
        default Outcome<Void> run(TaskContext task) {
            return Outcome.done();
        }
    }

    @Aliases("DummyOperator")
    public record EmptyOperator() implements Declared {}

    @Doc("Runs a command.")
    public record BashOperator(
            @Doc("The command | script.") @Templated(files = ".sh")
            Code bashCommand,

            @Templated @Nullable Map<String, String> env)
            implements Declared {}

    public record PythonOperator(
            FunctionRef pythonCallable,
            @Templated @Default("{}") Map<String, Object> opKwargs,
            @Default("false") boolean inferOutputs)
            implements Declared {}

    public record ShortCircuitOperator(
            FunctionRef pythonCallable,
            @Templated @Default("{}") Map<String, Object> opKwargs,
            @Default("true") boolean ignoreDownstreamTriggerRules)
            implements Declared, ShortCircuit<Void> {}

    public record PythonSensor(
            FunctionRef pythonCallable,
            @Templated @Default("{}") Map<String, Object> opKwargs) implements Declared, Sensor<Void> {}

    public record ExternalTaskSensor(
            String externalDagId,
            @Nullable String externalTaskId,
            @Nullable Duration executionDelta) implements Declared, Sensor<Void> {}

    public enum Format {
        CSV,
        JSON
    }

    public record CopyOperator(
            @Templated @Aliases("from") String source,
            @Default("elsewhere") String target,
            @Templated @Default("csv") Format format,
            @Default("1") int copies,
            @Nullable Instant since)
            implements Declared {
        public CopyOperator {
            if (source.equals(target)) {
                throw new IllegalArgumentException("source and target are the same; change one");
            }
        }
    }

    @Aliases("send_slack_notification")
    public record SlackNotifier(@Templated String text) implements Declared {}

    /** In no library, as a user's own operator is. */
    public record Greet(String name) implements Declared {}
}
