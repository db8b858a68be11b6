package io.idlewind.engine.schedule;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.HashSet;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** A random cron expression, and a slow and plain way to find its firings that shares no code with the real one. */
record CronModel(String text, Predicate<LocalDateTime> matches, boolean everyHour) {
    private record Field(String text, IntPredicate matches) {
        boolean isOpen() {
            return text.equals("*");
        }
    }

    static CronModel random(RandomGenerator random) {
        Field minute = field(random, 0, 59, 0.05);
        Field hour = random.nextBoolean() ? field(random, 0, 23, 0.4) : smallHours(random);
        Field date = field(random, 1, 31, 0.7);
        Field month = field(random, 1, 12, 0.9);
        Field weekday = field(random, 0, 6, 0.7);
        Predicate<LocalDateTime> onDate = time -> date.matches.test(time.getDayOfMonth());
        Predicate<LocalDateTime> onWeekday =
                time -> weekday.matches.test(time.getDayOfWeek().getValue() % 7);
        Predicate<LocalDateTime> onDay =
                date.isOpen() || weekday.isOpen() ? onDate.and(onWeekday) : onDate.or(onWeekday);
        return new CronModel(
                String.join(" ", minute.text, hour.text, date.text, month.text, weekday.text),
                onDay.and(time -> minute.matches.test(time.getMinute())
                        && hour.matches.test(time.getHour())
                        && month.matches.test(time.getMonthValue())),
                hour.isOpen());
    }

    /** Hours in which clocks change. */
    private static Field smallHours(RandomGenerator random) {
        int first = random.nextInt(4);
        int second = Math.floorMod(first + random.nextInt(-1, 2), 24);
        return new Field(first + "," + second, hour -> hour == first || hour == second);
    }

    /** A star, or something that leaves at least one value out. */
    private static Field field(RandomGenerator random, int lowest, int highest, double chanceOfStar) {
        if (random.nextDouble() < chanceOfStar) {
            return new Field("*", _ -> true);
        }
        int size = highest - lowest + 1;
        int first = random.nextInt(lowest, Math.min(highest, lowest + 27) + 1);
        int length = random.nextInt(1, size - 1);
        int last = lowest + (first - lowest + length) % size;
        int step = random.nextInt(2, size);
        int low = Math.min(first, last);
        int high = Math.max(first, last);
        IntPredicate inRange = value -> Math.floorMod(value - first, size) <= length;
        return switch (random.nextInt(5)) {
            case 0 -> new Field("" + first, value -> value == first);
            case 1 -> new Field(first + "," + last, value -> value == first || value == last);
            case 2 -> new Field("*/" + step, value -> (value - lowest) % step == 0);
            case 3 -> new Field(first + "-" + last, inRange);
            default ->
                new Field(
                        low + "-" + high + "/" + step,
                        value -> value >= low && value <= high && (value - low) % step == 0);
        };
    }

    /** Looks at every minute on the wall clock. */
    NavigableSet<Instant> firings(ZoneId zone, Instant from, Instant to) {
        NavigableSet<Instant> firings = new TreeSet<>();
        Set<ZoneOffsetTransition> gapsFiredIn = new HashSet<>();
        LocalDateTime end = LocalDateTime.ofInstant(to, zone).plusDays(1);
        LocalDateTime start = LocalDate.ofInstant(from, zone).minusDays(1).atStartOfDay();
        for (LocalDateTime time = start; time.isBefore(end); time = time.plusMinutes(1)) {
            if (!matches.test(time)) {
                continue;
            }
            ZoneOffsetTransition change = zone.getRules().getTransition(time);
            if (change == null || change.isOverlap() || gapsFiredIn.add(change)) {
                firings.add(time.atZone(zone).withLaterOffsetAtOverlap().toInstant());
                if (everyHour) {
                    firings.add(time.atZone(zone).toInstant());
                }
            }
        }
        return firings.subSet(from, true, to, true);
    }
}
