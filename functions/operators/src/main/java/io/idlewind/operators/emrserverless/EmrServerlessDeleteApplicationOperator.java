package io.idlewind.operators.emrserverless;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.job.Polling;
import io.idlewind.operators.job.Progress;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Doc("Stops an EMR Serverless application, and then deletes it.")
public record EmrServerlessDeleteApplicationOperator(
        @Doc("The application's id.") @Templated String applicationId,

        @Doc("Whether to cancel its jobs. Otherwise any that runs fails this task.") @Default("false")
        boolean forceStop,

        @Doc(Polling.WAIT) @Default("true") @Templated boolean waitForCompletion,
        @Doc(Polling.DELAY) @Nullable Duration waiterDelay,
        @Doc(Polling.ATTEMPTS) @Nullable Integer waiterMaxAttempts,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements ApplicationChange {
    @Override
    public Polling polling() {
        return new Polling(true, waiterDelay, waiterMaxAttempts, 60);
    }

    @Override
    public Progress progress(TaskContext task, String id) {
        Application application = Application.of(task, this, id);
        Progress stopping = application.windDown(forceStop);
        if (!stopping.succeeded() || stopping.state().equals("TERMINATED")) {
            return stopping;
        }
        application.call("DeleteApplication");
        return waitForCompletion ? application.progress(Set.of("TERMINATED"), Set.of()) : stopping;
    }
}
