package io.idlewind.testkit.simulation;

import io.idlewind.api.ExternalJob;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.RunInfo;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.TaskInfo;
import io.idlewind.api.TaskState;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.message.RunKey;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.message.TryKey;
import io.idlewind.engine.work.StandIns;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** The bodies of simulated tasks and callbacks, and a service for external jobs. They tell the referee what they do. */
final class Cast implements StandIns {
    private final Map<String, Script> scripts;
    private final Cloud cloud;
    private final Referee referee;

    Cast(Map<String, Script> scripts, Cloud cloud, Referee referee) {
        this.scripts = scripts;
        this.cloud = cloud;
        this.referee = referee;
    }

    @Override
    public Optional<Operator<?>> of(TaskContext context) {
        Role role = scripts.get(context.dag().id()).role(context.task().id());
        Operator<Object> operator = context.alert().isPresent()
                ? this::callBack
                : role.kind() == TaskDefinition.Kind.EXTERNAL_JOB ? new Job(role) : task -> act(role, task);
        return Optional.of(operator);
    }

    private Outcome<Object> callBack(TaskContext task) {
        if (cloud.chance(cloud.weather.refusal())) {
            throw new TaskFailure("the pager is down");
        }
        referee.alerted(keyOf(task), task.alert().orElseThrow().taskId() == null);
        return Outcome.done();
    }

    private Outcome<Object> act(Role role, TaskContext task) throws InterruptedException {
        TryKey key = keyOf(task);
        int step = task.task().rescheduleCount();
        referee.begins(key, step, task.dag().description().orElseThrow());
        try {
            cloud.work(Duration.ofSeconds(role.seconds()));
        } finally {
            referee.ends(key, step);
        }
        boolean waits = role.kind() == TaskDefinition.Kind.SENSOR || role.kind() == TaskDefinition.Kind.EXTERNAL_JOB;
        if (waits && step + 1 < role.checks()) {
            return Outcome.notYet();
        }
        task.xcom().push("try", key.number());
        int attempt = key.number() - task.task().maxTries() + role.retries();
        TaskState fate = role.fate(key.task().mapIndex());
        if (attempt <= role.flakes() || fate == TaskState.FAILED) {
            return Outcome.failed("as scripted");
        }
        if (fate == TaskState.SKIPPED) {
            return Outcome.skipped("as scripted");
        }
        return role.follows() != null
                ? Outcome.follow(role.follows(), null)
                : Outcome.success(Collections.nCopies(Math.max(0, role.width()), "item"));
    }

    private static TryKey keyOf(TaskContext task) {
        RunInfo run = task.run();
        TaskInfo info = task.task();
        return new TryKey(
                new RunKey(run.dagId(), run.logicalDate(), run.runId()),
                new TaskRef(info.id(), info.mapIndex()),
                info.tryNumber());
    }

    /** Like ECS, the service starts one job for each token. */
    private final class Job implements ExternalJob<Object> {
        private final Role role;

        Job(Role role) {
            this.role = role;
        }

        @Override
        public String start(TaskContext task, String token) throws InterruptedException {
            referee.startsJob(keyOf(task), token);
            cloud.work(Duration.ofMillis(200));
            return token;
        }

        @Override
        public Outcome<Object> check(TaskContext task, String jobId) throws InterruptedException {
            return act(role, task);
        }
    }
}
