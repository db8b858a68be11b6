package io.idlewind.engine.template;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** dateutil's {@code relativedelta}: plural arguments move a date, and singular ones set its fields. */
record RelativeDelta(Args args, int sign) implements PyObject {
    private static final List<String> PARAMETERS = List.of(
            "years",
            "months",
            "weeks",
            "days",
            "hours",
            "minutes",
            "seconds",
            "microseconds",
            "year",
            "month",
            "day",
            "weekday",
            "hour",
            "minute",
            "second",
            "microsecond");
    private static final List<String> WEEKDAYS = List.of("MO", "TU", "WE", "TH", "FR", "SA", "SU");

    /** {@code MO}, or {@code MO(-1)} for the last Monday up to a date. */
    private record Weekday(int day, int nth) implements PyObject {
        @Override
        public String type() {
            return "weekday";
        }

        @Override
        public @Nullable Object attribute(String name) {
            return null;
        }

        @Override
        public Object call(Args args) {
            return new Weekday(day, args.bind("weekday", List.of("n")).integer("n"));
        }
    }

    /** The members of {@code dateutil.relativedelta}. */
    static @Nullable Object member(String name) {
        if (name.equals("relativedelta")) {
            return new Builtin(name, false, args -> {
                if (!args.positional().isEmpty()) {
                    throw Fault.unsupported("relativedelta between two dates");
                }
                return new RelativeDelta(args.bind(name, PARAMETERS), 1);
            });
        }
        return WEEKDAYS.contains(name) ? new Weekday(WEEKDAYS.indexOf(name), 1) : null;
    }

    RelativeDelta negate() {
        return new RelativeDelta(args, -sign);
    }

    Moment addTo(Moment given) {
        long micros = Delta.of(args).micros();
        boolean setsTime = Stream.of("hour", "minute", "second", "microsecond").anyMatch(args::has);
        boolean movesTime =
                Stream.of("hours", "minutes", "seconds", "microseconds").anyMatch(args::has);
        if (given.dateOnly() && (setsTime || movesTime)) {
            throw new Fault("a date has no time of day to change; use a datetime");
        }
        LocalDateTime from = given.local();
        LocalDate month = LocalDate.of(
                        args.integer("year", from.getYear()), args.integer("month", from.getMonthValue()), 1)
                .plusMonths(sign * (12L * args.integer("years", 0) + args.integer("months", 0)));
        LocalDate day =
                month.withDayOfMonth(Math.min(month.lengthOfMonth(), args.integer("day", from.getDayOfMonth())));
        Moment set = given.with(day.atTime(DateMethods.timeFrom(args, from.toLocalTime())), given.zone(), given.fold());
        Moment moved = DateArithmetic.shift(set, sign * micros);
        return args.has("weekday") ? DateArithmetic.shift(moved, daysToWeekday(moved) * Delta.DAY) : moved;
    }

    private long daysToWeekday(Moment from) {
        Weekday wanted = args.get("weekday") instanceof Weekday weekday
                ? weekday
                : new Weekday(DayOfWeek.of(args.integer("weekday") + 1).getValue() - 1, 1);
        int direction = wanted.nth < 0 ? -1 : 1;
        int nearest = Math.floorMod(direction * (wanted.day - DateMethods.weekday(from.local())), 7);
        return direction * (nearest + 7L * Math.max(0, Math.abs(wanted.nth) - 1));
    }

    @Override
    public String type() {
        return "relativedelta";
    }

    @Override
    public @Nullable Object attribute(String name) {
        return null;
    }
}
