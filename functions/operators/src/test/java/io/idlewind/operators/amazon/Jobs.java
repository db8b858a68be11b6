package io.idlewind.operators.amazon;

import io.idlewind.operators.amazon.FakeAws.Reply;
import io.idlewind.operators.amazon.FakeAws.Request;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The jobs that a pretended service has been asked to start. */
final class Jobs {
    enum State {
        RUNNING,
        SUCCEEDED,
        FAILED,
        STOPPED
    }

    static final class Job {
        final String id;
        final Request request;
        volatile State state = State.RUNNING;

        Job(String id, Request request) {
            this.id = id;
            this.request = request;
        }

        /** The service's word for the state. */
        String word(String running, String succeeded, String failed, String stopped) {
            return switch (state) {
                case RUNNING -> running;
                case SUCCEEDED -> succeeded;
                case FAILED -> failed;
                case STOPPED -> stopped;
            };
        }
    }

    final List<Job> all = new CopyOnWriteArrayList<>();

    /** Runs after a job has come to be, and before its caller hears of it. */
    volatile UnaryOperator<Reply> beforeFirstReply = reply -> reply;

    /** Starts a job, unless the service takes a token at that place in the request and has seen this one. */
    Reply start(Request request, String tokenPointer, Function<Job, Reply> reply) {
        for (Job job : all) {
            if (tokenPointer != null && job.request.text(tokenPointer).equals(request.text(tokenPointer))) {
                return reply.apply(job);
            }
        }
        Job job = new Job("job-" + (all.size() + 1), request);
        all.add(job);
        return all.size() == 1 ? beforeFirstReply.apply(reply.apply(job)) : reply.apply(job);
    }

    /** The job whose id the text ends with. */
    Job get(String text) {
        return all.stream().filter(job -> text.endsWith(job.id)).findFirst().orElseThrow();
    }

    Job last() {
        return all.getLast();
    }

    Reply stop(String text) {
        get(text).state = State.STOPPED;
        return Reply.of("{}");
    }

    /** The items of a JSON list, newest first. */
    String list(Predicate<Job> wanted, Function<Job, String> item) {
        return all.reversed().stream()
                .filter(wanted)
                .map(item)
                .collect(Collectors.joining(","))
                .replace('\'', '"');
    }
}
