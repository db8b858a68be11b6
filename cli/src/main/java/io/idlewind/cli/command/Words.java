package io.idlewind.cli.command;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Times;
import io.idlewind.api.XCom;
import io.idlewind.engine.common.Durations;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.common.Phrases;
import io.idlewind.engine.common.Sensitive;
import io.idlewind.engine.inspect.TaskView;
import io.idlewind.engine.tries.Try;
import io.idlewind.engine.tries.XComBag;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The phrases that the commands' output is made of. */
final class Words {
    private static final int NAMES_SHOWN = 20;
    private static final int RESULT_CHARS = 200;

    private Words() {}

    /** Such as "1 run" or "3 runs". */
    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** The first of many names, and how many more there are. */
    static String some(Collection<?> names) {
        return Phrases.some(names, NAMES_SHOWN);
    }

    /** How long a try has taken; empty if it has not started. */
    static String duration(@Nullable Try attempt, Instant now) {
        return attempt == null ? "" : duration(attempt.startedAt(), attempt.endedAt(), now);
    }

    static String duration(@Nullable Instant start, @Nullable Instant end, Instant now) {
        if (start == null) {
            return "";
        }
        Duration taken = Duration.between(start, requireNonNullElse(end, now));
        return Durations.inWords(Duration.ofMillis(Math.max(0, taken.toMillis() / 10 * 10)));
    }

    /** Such as {@code load[2] (apac)}. */
    static String name(TaskView task) {
        return task.ref() + (task.label() == null ? "" : " (" + task.label() + ")");
    }

    /** Why it ended or waits, or else what it returned. */
    static String remark(TaskView task) {
        Try attempt = task.attempt();
        if (attempt == null) {
            return "";
        }
        String remark = attempt.reason() == null
                ? resultOf(attempt)
                : attempt.reason().lines().findFirst().orElse("");
        if (attempt.wakeAt() != null) {
            remark += (remark.isEmpty() ? "" : "; ") + "again at "
                    + Times.format(attempt.wakeAt().truncatedTo(ChronoUnit.SECONDS));
        }
        return remark;
    }

    /** The return value, if it is short. */
    private static String resultOf(Try attempt) {
        XComBag bag = attempt.output().xcom();
        XComBag.Entry result =
                bag == null || bag.entries() == null ? null : bag.entries().get(XCom.RETURN_VALUE);
        if (result == null || result.json() == null || result.json().length() > RESULT_CHARS) {
            return "";
        }
        Object value = Sensitive.maskKeys(
                Json.read("[" + result.json() + "]", List.class).getFirst());
        return value instanceof String text ? text.replaceAll("\\s+", " ") : value == null ? "" : Json.write(value);
    }
}
