package io.idlewind.testkit.simulation;

import io.idlewind.api.Alert;
import io.idlewind.api.TaskState;
import io.idlewind.api.TriggerRule;
import io.idlewind.api.XCom;
import io.idlewind.engine.definition.Call;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.GroupDefinition;
import io.idlewind.engine.definition.Placeholders;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.definition.TaskDefinition;
import io.idlewind.engine.definition.TaskDefinition.Kind;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A simulated DAG, which gives both the definition that the engine runs and the facts that the model works from. */
record Script(
        String id,
        List<Role> roles,
        Schedule schedule,
        Integer maxRuns,
        Integer maxTasks,
        boolean dependsOnPast,
        boolean producesAsset) {
    static final String POOL = "shared";
    static final String ASSET = "s3://simulated/table";
    static final Schedule MANUAL = new Schedule(null, ZoneOffset.UTC, null, null, false, null, null);

    private static final String GROUP = "each";
    private static final List<Call> CALLBACK = List.of(new Call("Simulated", Map.of()));

    static Script random(String id, Random random, int poolSize) {
        int size = 2 + random.nextInt(7);
        boolean pooled = random.nextBoolean();
        // Tasks from groupStart up to groupEnd form a group mapped over the first task's items.
        int groupStart = random.nextInt(3) == 0 ? 1 + random.nextInt(size - 1) : size;
        int groupEnd = Math.min(size, groupStart + 1 + random.nextInt(3));
        List<List<String>> upstreams = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            upstreams.add(IntStream.range(0, i)
                    .filter(_ -> random.nextInt(5) < 2)
                    .mapToObj(above -> "t" + above)
                    .collect(Collectors.toList()));
        }
        List<Role> roles = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            boolean grouped = i >= groupStart && i < groupEnd;
            boolean mapped = grouped || (i > 0 && random.nextInt(6) == 0);
            if (mapped && !upstreams.get(i).contains("t0")) {
                upstreams.get(i).add("t0");
            }
            Kind kind = i == 0 || random.nextBoolean() ? Kind.PLAIN : pick(random, Kind.values());
            kind = mapped && !grouped && (kind == Kind.BRANCH || kind == Kind.SHORT_CIRCUIT) ? Kind.PLAIN : kind;
            List<String> chosen = kind == Kind.BRANCH
                    ? IntStream.range(i + 1, size)
                            .filter(_ -> random.nextInt(3) == 0)
                            .mapToObj(below -> "t" + below)
                            .toList()
                    : List.of();
            // The rule `always` may overtake a branch, so it is kept to the top of the DAG.
            TriggerRule rule = random.nextBoolean() ? TriggerRule.ALL_SUCCESS : pick(random, TriggerRule.values());
            int retries = random.nextInt(3);
            roles.add(new Role(
                    "t" + i,
                    upstreams.get(i),
                    rule == TriggerRule.ALWAYS && i > 1 ? TriggerRule.ALL_DONE : rule,
                    kind,
                    i == 0 ? random.nextInt(4) : -1,
                    mapped ? "t0" : null,
                    grouped,
                    kind == Kind.BRANCH || (kind == Kind.SHORT_CIRCUIT && random.nextBoolean()) ? chosen : null,
                    Stream.generate(() -> fate(random)).limit(3).toList(),
                    random.nextInt(4) == 0 ? random.nextInt(retries + 1) : 0,
                    retries,
                    1 + random.nextInt(3),
                    random.nextInt(3) == 0 ? random.nextInt(100) : 0,
                    pooled && random.nextBoolean() ? 1 + random.nextInt(poolSize) : 0,
                    random.nextInt(8) == 0 ? 1 + random.nextInt(2) : null));
        }
        return new Script(
                id, roles, MANUAL, cap(random), random.nextBoolean() ? null : cap(random), false, random.nextBoolean());
    }

    /** Two tasks that always succeed in the end. */
    static Script steady(String id, Schedule schedule, Random random, boolean dependsOnPast) {
        int slots = random.nextInt(2);
        List<Role> roles = Stream.of(List.<String>of(), List.of("t0"))
                .map(above -> new Role(
                        "t" + above.size(),
                        above,
                        TriggerRule.ALL_SUCCESS,
                        Kind.PLAIN,
                        -1,
                        null,
                        false,
                        null,
                        List.of(TaskState.SUCCESS),
                        0,
                        1000,
                        1,
                        random.nextInt(3) == 0 ? random.nextInt(200) : 0,
                        slots,
                        null))
                .toList();
        return new Script(id, roles, schedule, cap(random), null, dependsOnPast, false);
    }

    Role role(String taskId) {
        return roles.get(Integer.parseInt(taskId.substring(1)));
    }

    /** The {@code version} is in the description, where a task can see which definition it runs under. */
    DagDefinition definition(int version) {
        Map<String, Object> items = Map.of("item", Placeholders.result("t0", XCom.RETURN_VALUE));
        return new DagDefinition(
                id,
                new DagDefinition.Origin("empty", null, "dag.yaml", 1),
                new DagDefinition.Display(null, "version " + version, null, List.of()),
                schedule,
                Map.of(),
                roles.stream().map(role -> task(role, items)).toList(),
                List.of(new GroupDefinition(GROUP, null, null, items)),
                maxRuns,
                maxTasks,
                null,
                null,
                false,
                false,
                new DagDefinition.Templating(false, List.of(), Map.of()),
                Map.of(Alert.Kind.FAILURE, CALLBACK));
    }

    private TaskDefinition task(Role role, Map<String, Object> items) {
        Duration interval = Duration.ofSeconds(role.seconds() % 7 == 1 ? 1000 : 20);
        return new TaskDefinition(
                role.id(),
                role.grouped() ? GROUP : null,
                1,
                new Call("Simulated", Map.of()),
                role.kind(),
                role.upstream(),
                role.rule(),
                TaskDefinition.Role.WORK,
                role.mappedOver() != null && !role.grouped() ? items : Map.of(),
                null,
                Map.of(),
                new TaskDefinition.Retry(role.retries(), Duration.ofSeconds(role.checks() * 15L - 15), 1, null),
                null,
                role.kind() == Kind.SENSOR
                        ? new TaskDefinition.Sensing(
                                interval, Duration.ofDays(7), false, false, false, false, false, null)
                        : null,
                new TaskDefinition.Capacity(
                        role.poolSlots() > 0 ? POOL : null, role.poolSlots(), role.checks(), role.maxPerDag(), null),
                dependsOnPast && !role.upstream().isEmpty() ? TaskDefinition.Past.ITSELF : TaskDefinition.Past.NOTHING,
                TaskDefinition.Push.RESULT,
                null,
                null,
                null,
                producesAsset && role.id().equals("t1") ? List.of(ASSET) : List.of(),
                Map.of(Alert.Kind.FAILURE, CALLBACK),
                "simulation",
                null);
    }

    private static TaskState fate(Random random) {
        int roll = random.nextInt(10);
        return roll == 0 ? TaskState.FAILED : roll == 1 ? TaskState.SKIPPED : TaskState.SUCCESS;
    }

    private static Integer cap(Random random) {
        return random.nextInt(3) == 0 ? null : 1 + random.nextInt(2);
    }

    private static <T> T pick(Random random, T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
