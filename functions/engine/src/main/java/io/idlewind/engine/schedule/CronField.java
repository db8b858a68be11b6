package io.idlewind.engine.schedule;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of the five fields of a cron expression, and how its numbers, names, ranges and steps are read. */
enum CronField {
    MINUTE("minute", 0, 59),
    HOUR("hour", 0, 23),
    DAY("day of the month", 1, 31),
    MONTH("month", 1, 12, "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"),
    WEEKDAY("day of the week", 0, 6, "sun", "mon", "tue", "wed", "thu", "fri", "sat");

    private static final Pattern ITEM = Pattern.compile("(?:\\*|(\\w+)(?:-(\\w+))?)(?:/(\\d{1,9}))?");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    private final String label;
    private final int lowest;
    private final int highest;
    private final ImmutableList<String> names;

    CronField(String label, int lowest, int highest, String... names) {
        this.label = label;
        this.lowest = lowest;
        this.highest = highest;
        this.names = ImmutableList.copyOf(names);
    }

    static List<String> items(String list) {
        return Splitter.on(',').splitToList(list);
    }

    /** How many values the field can take. */
    int size() {
        return highest - lowest + 1;
    }

    /** The values that a list in lower case names. Throws {@link IllegalArgumentException} if it is malformed. */
    BitSet read(String list) {
        BitSet values = new BitSet();
        items(list).forEach(item -> add(item, values));
        return values;
    }

    private void add(String item, BitSet values) {
        Matcher parts = ITEM.matcher(item);
        if (!parts.matches()) {
            throw notAValue(item);
        }
        int step = Integer.parseInt(requireNonNullElse(parts.group(3), "1"));
        if (step == 0) {
            throw new IllegalArgumentException("the step in '" + item + "' must be at least 1");
        }
        int first = parts.group(1) == null ? lowest : value(parts.group(1));
        if (parts.group(1) != null && parts.group(2) == null && parts.group(3) == null) {
            values.set(first);
        } else {
            addRange(first, parts.group(2) == null ? highest : value(parts.group(2)), step, values);
        }
    }

    /** Keeps two oddities of Airflow's parser, so that a schedule brought from there fires when it did. */
    private void addRange(int first, int last, int step, BitSet values) {
        if (first == last) {
            // A range that ends where it begins, such as 0-7 or SUN-SUN, is the whole cycle.
            addRange(lowest, highest, step, values);
            return;
        }
        int value = first;
        for (; value <= (first < last ? last : highest); value += step) {
            values.set(value);
        }
        if (first > last) {
            // A step that wraps around, and does not land on the lowest value, goes one too far.
            int wrapped = value - size();
            for (value = wrapped == lowest ? wrapped : wrapped + 1; value <= last; value += step) {
                values.set(value);
            }
        }
    }

    private int value(String text) {
        if (names.contains(text)) {
            return lowest + names.indexOf(text);
        }
        int number = NUMBER.matcher(text).matches() ? Integer.parseInt(text) : -1;
        if (this == WEEKDAY && number == 7) {
            return 0;
        }
        if (number < lowest || number > highest) {
            throw notAValue(text);
        }
        return number;
    }

    private IllegalArgumentException notAValue(String text) {
        String named = names.isEmpty() ? "" : " or " + names.getFirst() + " to " + names.getLast();
        return new IllegalArgumentException("'%s' is no %s; use %d to %d%s, alone or in a list, range or step"
                .formatted(text, label, lowest, highest, named));
    }
}
