package io.idlewind.engine.load;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.definition.Schedule;
import io.idlewind.engine.load.tree.Fault;
import io.idlewind.engine.load.tree.Node;
import io.idlewind.engine.schedule.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads when one DAG runs. */
final class ScheduleReader {
    private static final List<String> TIMETABLES = List.of(
            "CronTriggerTimetable",
            "CronDataIntervalTimetable",
            "DeltaTriggerTimetable",
            "DeltaDataIntervalTimetable",
            "AssetOrTimeSchedule");

    private final AssetReader assets;
    private ZoneId zone;
    private Schedule.@Nullable Timing timing;
    private Schedule.@Nullable AssetCondition condition;
    private @Nullable String eventPattern;

    /** The zone is the cron's, unless a timetable names another. */
    ScheduleReader(AssetReader assets, ZoneId zone) {
        this.assets = assets;
        this.zone = zone;
    }

    Schedule read(Settings dag, @Nullable Instant start, @Nullable Instant end, Problems problems) {
        Node written = dag.get("schedule");
        int errors = problems.errors();
        problems.check(() -> read(written, written.key().equals("schedule_interval")));
        boolean catchup = dag.flag("catchup", false);
        Schedule schedule = new Schedule(timing, zone, start, end, catchup, condition, eventPattern);
        if (catchup && start == null && timing != null) {
            problems.error(dag.get("catchup"), "catchup is on but there is no start_date to catch up from; add one");
        } else if (start != null && end != null && end.isBefore(start)) {
            problems.error(dag.get("end_date"), "end_date is before start_date; correct one");
        } else if (timing != null && problems.errors() == errors) {
            problems.check(() -> verify(schedule, written));
        }
        return schedule;
    }

    private static void verify(Schedule schedule, Node written) {
        try {
            Timetable.of(schedule);
        } catch (BadInput e) {
            throw written.fault(String.valueOf(e.getMessage()));
        }
    }

    private void read(Node node, boolean dataIntervals) {
        if (node.isNull() || (node.isList() && node.list().isEmpty())) {
            return;
        }
        if (node.isText()) {
            text(node, dataIntervals);
        } else if (node.has("callable")) {
            requireOnly(node, "callable", "params");
            timetable(new Typed(
                    node.get("callable").text(), node.with(node.get("params").map())));
        } else if (node.has("event_pattern") || node.has("timetable") || node.has("datasets") || node.has("assets")) {
            combination(node, dataIntervals);
        } else if (AssetReader.isCondition(node)) {
            condition = assets.condition(node);
        } else if (Typed.is(node) && !DurationReader.isTyped(node)) {
            timetable(Typed.of(node));
        } else if (node.isMap() || node.scalar() instanceof Duration) {
            timing = every(node, dataIntervals);
        } else {
            throw node.mustBe("cron, a preset such as '@daily', a duration such as '30 minutes', or a list of assets");
        }
    }

    private void text(Node node, boolean dataIntervals) {
        String text = node.text().strip();
        switch (text.toLowerCase(Locale.ROOT)) {
            case "", "none", "null" -> {}
            case "@once" -> timing = new Schedule.Once();
            case "@continuous" -> timing = new Schedule.Continuous();
            default -> {
                if (text.contains("://") || AssetReader.isExpression(text)) {
                    condition = assets.condition(node);
                } else if (DurationReader.parse(node).isPresent()) {
                    timing = every(node, dataIntervals);
                } else {
                    timing = new Schedule.Cron(text, dataIntervals, Duration.ZERO);
                }
            }
        }
    }

    /** The clock, assets and events, of which any starts a run. */
    private void combination(Node node, boolean dataIntervals) {
        if (Typed.is(node)
                && !Typed.is(node, "AssetOrTimeSchedule", "DatasetOrTimeSchedule", "AssetTriggeredTimetable")) {
            throw unknown(Typed.of(node));
        }
        requireOnly(node, "timetable", "assets", "datasets", "file", "event_pattern", Typed.TYPE);
        read(node.get("timetable"), dataIntervals);
        if (node.has("datasets") || node.has("assets")) {
            condition = assets.condition(node);
        }
        if (node.has("event_pattern")) {
            eventPattern = pattern(node.get("event_pattern"));
        }
    }

    private static String pattern(Node pattern) {
        if (!pattern.isMap() || pattern.map().isEmpty()) {
            throw pattern.mustBe("an EventBridge pattern, such as {source: [aws.s3]}");
        }
        requireLists(pattern);
        pattern.forEachText(value -> {
            if (PlainValues.isDeferred(value.text())) {
                throw value.mustBe("fixed text, with no template or secret");
            }
        });
        return Json.write(PlainValues.untyped(pattern) instanceof Map<?, ?> plain ? plain : Map.of());
    }

    private static void requireLists(Node pattern) {
        for (Node field : pattern.map().values()) {
            if (field.isMap() && field.isTruthy()) {
                requireLists(field);
            } else if (!field.isList() || !field.isTruthy()) {
                throw field.mustBe("a list of the values to match, as EventBridge requires");
            }
        }
    }

    private static void requireOnly(Node node, String... keys) {
        new Typed("a schedule", node).arguments(keys);
    }

    private void timetable(Typed table) {
        switch (table.name()) {
            case "CronTriggerTimetable" -> {
                Node arguments = table.arguments("cron", "timezone", "interval", "run_immediately");
                if (arguments.get("run_immediately").isTruthy()) {
                    throw arguments
                            .get("run_immediately")
                            .fault("run_immediately is not supported; remove it, as the latest past slot runs anyway");
                }
                cron(arguments, false);
            }
            case "CronDataIntervalTimetable" -> cron(table.arguments("cron", "timezone"), true);
            case "DeltaTriggerTimetable" ->
                timing = every(table.arguments("delta").get("delta"), false);
            case "DeltaDataIntervalTimetable" ->
                timing = every(table.arguments("delta").get("delta"), true);
            case "OnceTimetable" -> timing = new Schedule.Once();
            case "ContinuousTimetable" -> timing = new Schedule.Continuous();
            case "NullTimetable" -> timing = null;
            default -> throw unknown(table);
        }
    }

    private static Fault unknown(Typed table) {
        return table.node()
                .fault("the timetable " + table.name() + " is not supported; "
                        + Spelling.advice(
                                table.name(),
                                TIMETABLES,
                                "use cron, with a ShortCircuitOperator to pass over unwanted slots"));
    }

    private void cron(Node arguments, boolean dataIntervals) {
        if (!arguments.get("timezone").isNull()) {
            zone = DateReader.zone(arguments.get("timezone"));
        }
        Duration covers = arguments.get("interval").isNull()
                ? Duration.ZERO
                : DurationReader.nonNegative(arguments.get("interval"));
        timing = new Schedule.Cron(arguments.get("cron").text().strip(), dataIntervals, covers);
    }

    private static Schedule.Every every(Node step, boolean dataIntervals) {
        int months = 0;
        Node exact = step;
        if (step.has("months") || step.has("years")) {
            long total = 12L * count(step.get("years")) + count(step.get("months"));
            months = (int) Math.min(total, Integer.MAX_VALUE);
            Map<String, Node> rest = new LinkedHashMap<>(step.map());
            rest.keySet().removeAll(Set.of("months", "years"));
            exact = step.with(rest.isEmpty() ? 0 : rest);
        }
        Duration duration = DurationReader.nonNegative(exact);
        if (months == 0 && duration.isZero()) {
            throw step.fault("the schedule's step is zero; give a longer one");
        }
        return new Schedule.Every(months, duration, dataIntervals);
    }

    private static int count(Node node) {
        return node.isNull() ? 0 : node.whole(0);
    }
}
