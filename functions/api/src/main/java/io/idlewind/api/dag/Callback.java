package io.idlewind.api.dag;

import io.idlewind.api.Alert;
import io.idlewind.api.Operator;
import io.idlewind.api.TaskContext;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What to call when something happens to a task or a run. */
public final class Callback {
    final Map<String, ?> keys;
    final Work.@Nullable Action<TaskContext> lambda;

    private Callback(String callee, Map<String, ?> arguments, Work.@Nullable Action<TaskContext> lambda) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(arguments);
        all.put("callback", callee);
        keys = all;
        this.lambda = lambda;
    }

    /** A lambda, which finds what happened in {@link TaskContext#alert}. */
    public static Callback running(Work.Action<TaskContext> lambda) {
        return new Callback(LambdaCallback.class.getName(), Map.of(), lambda);
    }

    /** A notifier or function as YAML names it, such as {@code SlackWebhookNotifier}. */
    public static Callback notifier(String name, Map<String, ?> arguments) {
        return new Callback(name, arguments, null);
    }

    /** An operator's record, whose components are its arguments. */
    public static Callback notifier(Operator<?> notifier) {
        return notifier(notifier.getClass().getName(), Scope.argumentsOf(notifier));
    }

    static String keyFor(Alert.Kind occasion) {
        return (occasion == Alert.Kind.SLA_MISS ? "" : "on_") + occasion.name().toLowerCase(Locale.ROOT) + "_callback";
    }
}
