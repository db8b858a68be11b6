package io.idlewind.engine.schedule;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The two day fields of a cron expression. If both restrict the day, either will do.
 *
 * @param dates days of the month
 * @param nearest a day of the month, standing for the Monday to Friday of that month nearest to it; or 0
 * @param weekdays with Sunday as 0
 */
record CronDays(BitSet dates, boolean lastDate, int nearest, BitSet weekdays, List<Nth> nths) {
    private static final Pattern NTH = Pattern.compile("(.+)#([1-5])");
    private static final Pattern NEAREST = Pattern.compile("\\d+w|w\\d+");
    private static final Pattern LAST = Pattern.compile("l(\\d)|(\\d)l");

    /** One occurrence of a weekday in the month, counted from 1. */
    record Nth(int weekday, int occurrence) {
        static final int LAST = 0;

        boolean matches(LocalDate day) {
            int date = day.getDayOfMonth();
            return weekday == weekdayOf(day)
                    && (occurrence == LAST ? date + 7 > day.lengthOfMonth() : (date + 6) / 7 == occurrence);
        }
    }

    static CronDays read(String dateField, String weekdayField) {
        String dateList = dateField.equals("?") ? "*" : dateField;
        String weekdayList = weekdayField.equals("?") ? "*" : weekdayField;
        BitSet dates = new BitSet();
        int nearest = NEAREST.matcher(dateList).matches()
                ? CronField.DAY.read(dateList.replace("w", "")).nextSetBit(0)
                : 0;
        for (String item : CronField.items(dateList)) {
            if (nearest == 0 && !item.equals("l")) {
                dates.or(CronField.DAY.read(item.replaceFirst("-l(?=/|$)", "-31")));
            }
        }
        BitSet weekdays = new BitSet();
        List<Nth> nths = new ArrayList<>();
        CronField.items(weekdayList).forEach(item -> readWeekdays(item, weekdays, nths));

        if (isOpen(CronField.DAY, dates, dateList, weekdayList)) {
            return new CronDays(new BitSet(), false, 0, weekdays, nths);
        }
        boolean lastDate = CronField.items(dateList).contains("l");
        if (isOpen(CronField.WEEKDAY, weekdays, weekdayList, dateList)) {
            return new CronDays(dates, lastDate, nearest, new BitSet(), List.of());
        }
        if (nearest != 0 || !nths.isEmpty()) {
            // Airflow would pass over the other field without a word.
            throw new IllegalArgumentException(
                    "a day written with #, W or L and a weekday needs * in the other day field");
        }
        return new CronDays(dates, lastDate, 0, weekdays, nths);
    }

    private static void readWeekdays(String item, BitSet weekdays, List<Nth> nths) {
        Matcher nth = NTH.matcher(item);
        if (nth.matches()) {
            int occurrence = Integer.parseInt(nth.group(2));
            CronField.WEEKDAY.read(nth.group(1)).stream().forEach(day -> nths.add(new Nth(day, occurrence)));
        } else if (item.contains("#")) {
            throw new IllegalArgumentException("'" + item + "' needs a weekday, # and 1 to 5, as in tue#2");
        } else if (LAST.matcher(item).matches()) {
            nths.add(new Nth(CronField.WEEKDAY.read(item.replace("l", "")).nextSetBit(0), Nth.LAST));
        } else {
            weekdays.or(CronField.WEEKDAY.read(item));
        }
    }

    /** Whether a field leaves the choice to the other. In Airflow a full range does so only beside a star. */
    private static boolean isOpen(CronField field, BitSet values, String list, String otherList) {
        return CronField.items(list).contains("*") || (values.cardinality() == field.size() && otherList.contains("*"));
    }

    boolean matches(LocalDate day) {
        return dates.get(day.getDayOfMonth())
                || weekdays.get(weekdayOf(day))
                || (lastDate && day.getDayOfMonth() == day.lengthOfMonth())
                || (nearest != 0 && day.equals(nearestWorkday(day)))
                || nths.stream().anyMatch(nth -> nth.matches(day));
    }

    private LocalDate nearestWorkday(LocalDate inMonth) {
        LocalDate day = inMonth.withDayOfMonth(Math.min(nearest, inMonth.lengthOfMonth()));
        return switch (day.getDayOfWeek()) {
            case SATURDAY -> day.plusDays(day.getDayOfMonth() == 1 ? 2 : -1);
            case SUNDAY -> day.plusDays(day.getDayOfMonth() == day.lengthOfMonth() ? -2 : 1);
            default -> day;
        };
    }

    boolean isEveryDay() {
        return dates.cardinality() == CronField.DAY.size() || weekdays.cardinality() == CronField.WEEKDAY.size();
    }

    private static int weekdayOf(LocalDate day) {
        return day.getDayOfWeek().getValue() % 7;
    }
}
