package io.idlewind.engine.schedule;

import com.google.common.base.Ascii;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/** Says in English when a cron expression fires. */
final class CronWords {
    private static final int MOST_TIMES_LISTED = 6;
    private static final List<String> OCCURRENCES = List.of("last", "first", "second", "third", "fourth", "fifth");

    private CronWords() {}

    static String of(CronExpression cron) {
        boolean listsTimes = cron.minutes().cardinality() * cron.hours().cardinality() <= MOST_TIMES_LISTED;
        String words = listsTimes ? times(cron) : minutesAndHours(cron);
        if (!cron.days().isEveryDay()) {
            words += " on " + days(cron.days());
        } else if (listsTimes) {
            words += " every day";
        }
        if (cron.months().cardinality() < CronField.MONTH.size()) {
            words += " in " + ranges(cron.months(), month -> name(Month.of(month)));
        }
        return words;
    }

    private static String times(CronExpression cron) {
        return "At "
                + and(cron.hours().stream()
                        .boxed()
                        .flatMap(hour -> cron.minutes().stream().mapToObj(minute -> clock(hour, minute)))
                        .toList());
    }

    private static String minutesAndHours(CronExpression cron) {
        BitSet minutes = cron.minutes();
        BitSet hours = cron.hours();
        int minuteStep = step(minutes, CronField.MINUTE);
        if (minuteStep == 0) {
            String at = (minutes.cardinality() == 1 ? "At minute " : "At minutes ") + ranges(minutes, String::valueOf);
            int hourStep = step(hours, CronField.HOUR);
            return at + " of " + (hourStep == 0 ? hours(hours) : "every " + count(hourStep, "hour"));
        }
        return "Every " + count(minuteStep, "minute") + (cron.namesEveryHour() ? "" : " during " + hours(hours));
    }

    private static String hours(BitSet hours) {
        return (hours.cardinality() == 1 ? "hour " : "hours ") + ranges(hours, String::valueOf);
    }

    private static String days(CronDays days) {
        List<String> choices = new ArrayList<>();
        if (!days.dates().isEmpty()) {
            String noun = days.dates().cardinality() == 1 ? "day " : "days ";
            choices.add(noun + ranges(days.dates(), String::valueOf) + " of the month");
        }
        if (days.nearest() != 0) {
            choices.add("the weekday nearest day " + days.nearest() + " of the month");
        }
        if (days.lastDate()) {
            choices.add("the last day of the month");
        }
        if (!days.weekdays().isEmpty()) {
            choices.add(ranges(days.weekdays(), CronWords::weekday).replaceFirst("^Monday to Friday$", "weekdays"));
        }
        for (CronDays.Nth nth : days.nths()) {
            choices.add("the " + OCCURRENCES.get(nth.occurrence()) + " " + weekday(nth.weekday()) + " of the month");
        }
        return String.join(" and on ", choices);
    }

    /** The distance between values that start at zero and divide the field evenly; otherwise 0. */
    private static int step(BitSet values, CronField field) {
        int step = values.nextSetBit(1);
        boolean even =
                step * values.cardinality() == field.size() && values.stream().allMatch(value -> value % step == 0);
        return even ? step : 0;
    }

    private static String ranges(BitSet values, IntFunction<String> name) {
        List<String> parts = new ArrayList<>();
        int first = values.nextSetBit(0);
        while (first >= 0) {
            int endOfRun = values.nextClearBit(first) - 1;
            int last = endOfRun - first < 2 ? first : endOfRun;
            parts.add(name.apply(first) + (last == first ? "" : " to " + name.apply(last)));
            first = values.nextSetBit(last + 1);
        }
        return and(parts);
    }

    private static String and(List<String> parts) {
        int last = parts.size() - 1;
        return (last == 0 ? "" : String.join(", ", parts.subList(0, last)) + " and ") + parts.get(last);
    }

    private static String count(int count, String unit) {
        return count == 1 ? unit : count + " " + unit + "s";
    }

    private static String clock(int hour, int minute) {
        return String.format(Locale.ROOT, "%02d:%02d", hour, minute);
    }

    private static String weekday(int number) {
        return name(DayOfWeek.SUNDAY.plus(number));
    }

    private static String name(Enum<?> constant) {
        return constant.name().charAt(0) + Ascii.toLowerCase(constant.name().substring(1));
    }
}
