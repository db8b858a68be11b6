package io.idlewind.engine.load;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.engine.common.Phrases;
import io.idlewind.engine.definition.DagDefinition;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * How far a folder of DAGs is from running here.
 *
 * @param ready the DAGs with no error
 * @param needs the DAGs (or unreadable files) that each kind of error holds back, the commonest first
 */
public record Readiness(List<String> ready, Map<String, List<String>> needs) {
    private static final int NAMES_SHOWN = 5;

    static Readiness of(Loaded loaded) {
        Map<String, Set<String>> held = new TreeMap<>();
        for (Problem problem : loaded.problems()) {
            if (problem.isError()) {
                held.computeIfAbsent(problem.message().split("; ", 2)[0], _ -> new TreeSet<>())
                        .add(requireNonNullElse(problem.dagId(), problem.file()));
            }
        }
        Map<String, List<String>> needs = new LinkedHashMap<>();
        held.entrySet().stream()
                .sorted(Comparator.comparingInt(need -> -need.getValue().size()))
                .forEach(need -> needs.put(need.getKey(), List.copyOf(need.getValue())));
        Set<String> blocked = blocked(needs);
        return new Readiness(
                loaded.deployment().dags().stream()
                        .map(DagDefinition::id)
                        .filter(id -> !blocked.contains(id))
                        .toList(),
                needs);
    }

    private static Set<String> blocked(Map<String, List<String>> needs) {
        return needs.values().stream().flatMap(List::stream).collect(Collectors.toSet());
    }

    /** A few lines for people. */
    @Override
    public String toString() {
        int total = ready.size() + blocked(needs).size();
        StringBuilder text =
                new StringBuilder(ready.size() + " of " + total + (total == 1 ? " DAG" : " DAGs") + " ready");
        if (!ready.isEmpty()) {
            text.append(": ").append(some(ready));
        }
        needs.forEach(
                (cause, dags) -> text.append("\n  " + dags.size() + " held back, as " + cause + ": " + some(dags)));
        return text.toString();
    }

    private static String some(List<String> names) {
        return Phrases.some(names, NAMES_SHOWN);
    }
}
