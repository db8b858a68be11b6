package io.idlewind.operators.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Templated;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Doc("Fails unless the nulls, duplicates, distinct values, minimum and maximum of columns are within bounds.")
public record SQLColumnCheckOperator(
        @Doc(TABLE) @Templated Code table,

        @Doc(
                "For each column, any of null_check, unique_check, distinct_check, min and max. Each takes equal_to, greater_than, geq_to, less_than or leq_to, and may take tolerance and partition_clause.")
        @Templated
        Map<String, Map<String, Map<String, Code>>> columnMapping,

        @Doc(PARTITION) @Templated @Nullable Code partitionClause,

        @Doc("Whether a null result, as from no rows, counts as 0.") @Default("true")
        boolean acceptNone,

        @Doc(Queries.CONN_ID) @Templated String connId,
        @Doc(Queries.DATABASE) @Templated @Nullable String database,
        @Doc(RETRY) @Default("true") boolean retryOnFailure)
        implements Check {

    private static final Map<String, String> MEASURES = Map.of(
            "null_check", "COUNT(*) - COUNT(%1$s)",
            "distinct_check", "COUNT(DISTINCT %1$s)",
            "unique_check", "COUNT(%1$s) - COUNT(DISTINCT %1$s)",
            "min", "MIN(%1$s)",
            "max", "MAX(%1$s)");

    private record Rule(String column, String measure, Map<String, Code> options) {
        Rule {
            Set<String> unknown = new HashSet<>(options.keySet());
            unknown.removeAll(Set.of("tolerance", "partition_clause"));
            boolean bounded = unknown.removeAll(
                    Stream.of(Bound.values()).map(Bound::toString).toList());
            if (!MEASURES.containsKey(measure)
                    || !bounded
                    || !unknown.isEmpty()
                    || options.values().stream().anyMatch(Objects::isNull)) {
                throw new IllegalArgumentException(
                        "column_mapping has " + measure + " with " + options.keySet() + " for " + column
                                + "; write one of " + new TreeSet<>(MEASURES.keySet()) + " with a value for any of "
                                + List.of(Bound.values()) + ", and perhaps tolerance and partition_clause");
            }
        }

        String expression() {
            return requireNonNull(MEASURES.get(measure)).formatted(column);
        }

        Stream<String> faults(@Nullable Object result) {
            BigDecimal tolerance = Check.number(options.getOrDefault("tolerance", Code.of("0")))
                    .orElseThrow(() -> new TaskFailure("the tolerance for " + column + " must be a number"));
            return Stream.of(Bound.values())
                    .flatMap(bound -> Stream.ofNullable(options.get(bound.toString()))
                            .filter(limit -> !bound.holds(result, limit, tolerance))
                            .map(limit ->
                                    measure + " of " + column + " is " + result + ", not " + bound + " " + limit));
        }
    }

    public SQLColumnCheckOperator {
        if (rules(columnMapping).isEmpty()) {
            throw new IllegalArgumentException("column_mapping holds no checks");
        }
    }

    @Override
    public List<String> faults(TaskContext task, Source source) {
        // Rules on the same rows share one scan of the table.
        Map<Code, List<Rule>> byRows = rules(columnMapping).stream()
                .collect(Collectors.groupingBy(
                        rule -> Check.from(
                                table, partitionClause, rule.options().get("partition_clause")),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<String> faults = new ArrayList<>();
        byRows.forEach((from, rules) -> {
            String select = rules.stream().map(Rule::expression).collect(Collectors.joining(", ", "SELECT ", ""));
            Iterator<@Nullable Object> results =
                    source.row(SqlText.join(select, from), null).iterator();
            for (Rule rule : rules) {
                Object result = results.next();
                rule.faults(result == null && acceptNone ? Integer.valueOf(0) : result)
                        .forEach(faults::add);
            }
        });
        return faults;
    }

    private static List<Rule> rules(Map<String, Map<String, Map<String, Code>>> mapping) {
        List<Rule> rules = new ArrayList<>();
        mapping.forEach((column, measures) -> requireNonNullElse(measures, Map.<String, Map<String, Code>>of())
                .forEach((measure, options) ->
                        rules.add(new Rule(column, measure, requireNonNullElse(options, Map.of())))));
        return rules;
    }
}
