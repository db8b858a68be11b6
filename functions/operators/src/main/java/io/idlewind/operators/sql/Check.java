package io.idlewind.operators.sql;

import io.idlewind.api.Code;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the SQL checks share. */
interface Check extends Operator<Void> {
    String RETRY = "Whether a check that does not hold follows retries, rather than failing for good.";
    String TABLE = "The table to check.";
    String PARTITION = "A condition that picks the rows to check.";

    String connId();

    @Nullable
    String database();

    boolean retryOnFailure();

    /** A sentence on each thing that does not hold. */
    List<String> faults(TaskContext task, Source source);

    /** Gives the first row of a query. */
    interface Source {
        List<@Nullable Object> row(Code sql, @Nullable Object parameters);
    }

    /** A query that gave a check nothing to judge. */
    final class NoRows extends TaskFailure {
        private static final long serialVersionUID = 1L;

        NoRows() {
            super("the query returned no rows");
        }
    }

    @Override
    default Outcome<Void> run(TaskContext task) {
        List<String> faults;
        try (Queries queries = Queries.reading(task, connId(), database())) {
            faults = faults(
                    task, (sql, parameters) -> queries.first(sql, parameters).orElseThrow(NoRows::new));
        } catch (NoRows e) {
            faults = List.of(String.valueOf(e.getMessage()));
        }
        return faults.isEmpty()
                ? Outcome.done()
                : new Outcome.Failed<>("the check failed: " + String.join("; ", faults), retryOnFailure());
    }

    /** A value as an exact number, if it is one or spells one. As in Python, true is 1. */
    static Optional<BigDecimal> number(@Nullable Object value) {
        try {
            return Optional.of(new BigDecimal(
                    value instanceof Boolean truth
                            ? (truth ? "1" : "0")
                            : String.valueOf(value).strip()));
        } catch (NumberFormatException _) {
            return Optional.empty();
        }
    }

    /** {@code FROM table WHERE …}. Each condition ends its line, in case it ends in a comment. */
    static Code from(Code table, @Nullable Code partition, @Nullable Code further) {
        Code from = SqlText.join(" FROM ", table, "\n");
        String word = "WHERE";
        for (Code condition : Arrays.asList(partition, further)) {
            if (condition != null && !condition.text().isBlank()) {
                from = SqlText.join(from, word + " (", condition, "\n) ");
                word = "AND";
            }
        }
        return from;
    }
}
