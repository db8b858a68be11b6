package io.idlewind.engine.schedule;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.idlewind.engine.common.BadInput;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** A five-field cron expression, which picks wall-clock times. It knows nothing of zones. */
record CronExpression(BitSet minutes, BitSet hours, CronDays days, BitSet months) {
    private static final int LONGEST = 1000;
    private static final Map<String, String> PRESETS = Map.of(
            "@hourly", "0 * * * *",
            "@daily", "0 0 * * *",
            "@midnight", "0 0 * * *",
            "@weekly", "0 0 * * 0",
            "@monthly", "0 0 1 * *",
            "@quarterly", "0 0 1 */3 *",
            "@yearly", "0 0 1 1 *",
            "@annually", "0 0 1 1 *");

    /** Throws {@link BadInput} if the text is malformed or names no day that exists. */
    static CronExpression parse(String text) {
        try {
            return read(Ascii.toLowerCase(CharMatcher.whitespace().trimFrom(text)));
        } catch (IllegalArgumentException e) {
            throw new BadInput("schedule '" + Ascii.truncate(text, 80, "...") + "': " + e.getMessage(), e);
        }
    }

    private static CronExpression read(String text) {
        if (text.length() > LONGEST) {
            throw new IllegalArgumentException("a cron expression has at most " + LONGEST + " characters");
        }
        List<String> fields =
                Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(PRESETS.getOrDefault(text, text));
        if (fields.size() != 5) {
            throw new IllegalArgumentException("write five cron fields (minute, hour, day of the month, month, day of"
                    + " the week), as in '0 6 * * *', or one of @once, @continuous, "
                    + String.join(", ", new TreeSet<>(PRESETS.keySet())));
        }
        CronExpression cron = new CronExpression(
                CronField.MINUTE.read(fields.get(0)),
                CronField.HOUR.read(fields.get(1)),
                CronDays.read(fields.get(2), fields.get(4)),
                CronField.MONTH.read(fields.get(3)));
        if (!cron.everFires()) {
            throw new IllegalArgumentException(
                    "it never fires, as none of its months has that day; L means the last day of any month");
        }
        return cron;
    }

    /** Sooner or later every month has a last day and five of each weekday, so only plain dates can be missing. */
    private boolean everFires() {
        int earliestDate = days.dates().nextSetBit(0);
        return days.lastDate()
                || days.nearest() != 0
                || !days.weekdays().isEmpty()
                || !days.nths().isEmpty()
                || months.stream()
                        .anyMatch(month -> earliestDate <= Month.of(month).maxLength());
    }

    boolean namesEveryHour() {
        return hours.cardinality() == CronField.HOUR.size();
    }

    LocalDateTime atOrAfter(LocalDateTime from) {
        LocalDateTime time = from.minusNanos(1).truncatedTo(ChronoUnit.MINUTES).plusMinutes(1);
        while (true) {
            LocalDate day = time.toLocalDate();
            int hour = hours.nextSetBit(time.getHour());
            if (!months.get(day.getMonthValue())) {
                time = day.withDayOfMonth(1).plusMonths(1).atStartOfDay();
            } else if (hour < 0 || !days.matches(day)) {
                time = day.plusDays(1).atStartOfDay();
            } else {
                int minute = minutes.nextSetBit(hour == time.getHour() ? time.getMinute() : 0);
                if (minute >= 0) {
                    return day.atTime(hour, minute);
                }
                time = day.atTime(hour, 0).plusHours(1);
            }
        }
    }
}
