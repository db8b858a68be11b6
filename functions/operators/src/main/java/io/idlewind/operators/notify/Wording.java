package io.idlewind.operators.notify;

import com.google.common.base.CharMatcher;
import io.idlewind.api.Alert;
import io.idlewind.api.Code;
import io.idlewind.api.TaskContext;
import java.util.function.UnaryOperator;

/** What a notifier says when the DAG gives it no text, and how data is kept apart from markup. */
final class Wording {
    private static final CharMatcher BREAKS = CharMatcher.javaIsoControl().or(CharMatcher.whitespace());

    private Wording() {}

    /** One sentence. It is all data, since it may quote an error or a run's id. */
    static Code summary(TaskContext task) {
        return Code.ofData(task.alert()
                .map(Alert::summary)
                .orElseGet(() -> "Run " + task.run().runId() + " of "
                        + task.dag().id() + " reached task " + task.task().id() + "."));
    }

    /** A short line for a subject, such as "[Idlewind] etl.load failed". */
    static String headline(TaskContext task) {
        String subject = task.dag().id()
                + task.alert().map(Alert::taskId).map(id -> "." + id).orElse("");
        return "[Idlewind] " + subject + " "
                + task.alert()
                        .map(Wording::verb)
                        .orElseGet(() -> "reached " + task.task().id());
    }

    private static String verb(Alert alert) {
        return switch (alert.kind()) {
            case EXECUTE -> "started";
            case SUCCESS -> "succeeded";
            case FAILURE -> "failed";
            case RETRY -> "will be retried";
            case SKIPPED -> "was skipped";
            case SLA_MISS -> "missed its SLA";
            case DEADLINE -> "missed its deadline";
        };
    }

    /** The author's text as written, with each stretch of data escaped as a whole. */
    static String escaped(Code code, UnaryOperator<String> escape) {
        StringBuilder text = new StringBuilder();
        StringBuilder data = new StringBuilder();
        for (Code.Piece piece : code.pieces()) {
            if (piece.data()) {
                data.append(piece.text());
            } else {
                text.append(escape.apply(data.toString())).append(piece.text());
                data.setLength(0);
            }
        }
        return text.append(escape.apply(data.toString())).toString();
    }

    static String oneLine(String text) {
        return BREAKS.trimAndCollapseFrom(text, ' ');
    }
}
