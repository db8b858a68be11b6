package io.idlewind.engine.work;

import com.google.common.base.Throwables;
import io.idlewind.api.TaskFailure;
import io.idlewind.engine.common.BadInput;
import java.util.Arrays;

/** Tells what user code threw, in the log and in a line fit for a record. */
final class Faults {
    private Faults() {}

    /** Whether the message says it all, so that a stack trace would be noise. */
    static boolean isDeliberate(Throwable thrown) {
        return thrown instanceof TaskFailure || thrown instanceof BadInput;
    }

    static String report(Throwable thrown, Context context) {
        String reason = isDeliberate(thrown) ? String.valueOf(thrown.getMessage()) : thrown.toString();
        context.log().info(isDeliberate(thrown) ? reason : trace(thrown));
        return Preview.of(reason, context.redactor());
    }

    /** Without the engine's own frames, which are the same for every task. */
    private static String trace(Throwable thrown) {
        StringBuilder trace = new StringBuilder();
        for (Throwable link : Throwables.getCausalChain(thrown)) {
            trace.append(trace.isEmpty() ? "" : "\nCaused by: ").append(link);
            Arrays.stream(link.getStackTrace())
                    .takeWhile(frame -> !frame.getClassName().startsWith(Faults.class.getPackageName()))
                    .forEach(frame -> trace.append("\n    at ").append(frame));
        }
        return trace.toString();
    }
}
