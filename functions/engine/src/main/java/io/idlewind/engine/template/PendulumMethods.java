package io.idlewind.engine.template;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What pendulum 3 adds to dates and datetimes. */
final class PendulumMethods {
    private static final String SHARED = """
            format(fmt) to_date_string to_formatted_date_string start_of(unit) end_of(unit) is_leap_year
            first_of(unit, day_of_week) last_of(unit, day_of_week) diff(dt, abs)
            """;
    private static final String SPAN = "years, months, weeks, days, hours, minutes, seconds, microseconds";
    private static final Signatures DATE = new Signatures(SHARED + """
            add(years, months, weeks, days) subtract(years, months, weeks, days) set(year, month, day)
            next(day_of_week) previous(day_of_week)""");
    private static final Signatures DATETIME = new Signatures(SHARED + """
            add(%1$s) subtract(%1$s) set(%2$s, tz) on(year, month, day) at(hour, minute, second, microsecond)
            next(day_of_week, keep_time) previous(day_of_week, keep_time) in_timezone(tz) in_tz(tz) naive
            to_time_string to_datetime_string to_iso8601_string to_rfc3339_string to_atom_string to_w3c_string
            to_rfc2822_string to_day_datetime_string is_dst""".formatted(SPAN, DateMethods.FIELDS));
    private static final LocalTime END_OF_DAY = LocalTime.MAX.truncatedTo(ChronoUnit.MICROS);

    private PendulumMethods() {}

    static @Nullable Object of(Moment self, String name) {
        LocalDate day = self.local().toLocalDate();
        return switch (name) {
            case "day_of_week" -> Numbers.of(DateMethods.weekday(self.local()));
            case "day_of_year" -> Numbers.of(day.getDayOfYear());
            case "week_of_year" -> Numbers.of(day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            case "week_of_month" ->
                Numbers.of((day.getDayOfMonth()
                                + day.withDayOfMonth(1).getDayOfWeek().getValue()
                                + 5)
                        / 7);
            case "days_in_month" -> Numbers.of(day.lengthOfMonth());
            case "quarter" -> Numbers.of(day.get(IsoFields.QUARTER_OF_YEAR));
            default -> {
                Object found = self.dateOnly() ? null : ofDatetime(self, name);
                yield found != null
                        ? found
                        : (self.dateOnly() ? DATE : DATETIME).function(name, args -> call(self, name, args));
            }
        };
    }

    private static @Nullable Object ofDatetime(Moment self, String name) {
        ZoneId zone = self.zone();
        return switch (name) {
            case "int_timestamp" -> Numbers.of(self.instant().getEpochSecond());
            case "float_timestamp" -> (double) self.rank() / Delta.SECOND;
            case "tz", "timezone" -> DateMethods.zoneOf(self);
            case "timezone_name" -> zone == null ? None.NONE : new Zone(zone).str();
            case "offset" -> zone == null ? None.NONE : Numbers.of(self.offset().getTotalSeconds());
            case "offset_hours" ->
                zone == null ? None.NONE : (Object) (self.offset().getTotalSeconds() / 3600.0);
            default -> null;
        };
    }

    private static Object call(Moment self, String name, Args args) {
        ZoneId zone = self.zone();
        return switch (name) {
            case "add" -> add(self, args, 1);
            case "subtract" -> add(self, args, -1);
            case "set", "on" ->
                self.with(
                        DateMethods.withFields(self.local(), args),
                        args.has("tz") ? Zone.from(args.get("tz")) : zone,
                        self.fold());
            case "at" ->
                set(self, self.local().with(DateMethods.timeFrom(args, LocalTime.of(args.integer("hour"), 0))));
            case "start_of" -> edge(self, args.text("unit"), false);
            case "end_of" -> edge(self, args.text("unit"), true);
            case "first_of", "last_of" -> dayOf(self, args, name.equals("last_of"));
            case "next", "previous" -> {
                DayOfWeek wanted = DayOfWeek.of(args.integer("day_of_week", DateMethods.weekday(self.local())) + 1);
                LocalDateTime from =
                        args.flag("keep_time") ? self.local() : self.local().truncatedTo(ChronoUnit.DAYS);
                yield self.with(
                        from.with(
                                name.equals("next")
                                        ? TemporalAdjusters.next(wanted)
                                        : TemporalAdjusters.previous(wanted)),
                        zone,
                        true);
            }
            case "in_timezone", "in_tz" ->
                zone == null
                        ? self.with(self.local(), Zone.from(args.get("tz")), true)
                        : Moment.at(self.instant(), Zone.from(args.get("tz")), true);
            case "naive" -> self.with(self.local(), null, false);
            case "diff" -> {
                if (!(args.get("dt") instanceof Moment other)) {
                    throw Py.expected("a date", args.get("dt"));
                }
                boolean swap = Py.isTrue(args.get("abs", true)) && Py.compare(self, other) > 0;
                yield DateArithmetic.between(swap ? other : self, swap ? self : other);
            }
            case "is_leap_year" -> self.local().toLocalDate().isLeapYear();
            case "is_dst" -> zone == null || zone.getRules().isDaylightSavings(self.instant());
            default -> Budget.made(print(self, name, args));
        };
    }

    private static String print(Moment self, String name, Args args) {
        return switch (name) {
            case "format" -> PendulumFormat.format(self, args.text("fmt"));
            case "to_date_string" -> Strftime.format(self, "%Y-%m-%d");
            case "to_formatted_date_string" -> Strftime.format(self, "%b %d, %Y");
            case "to_time_string" -> Strftime.format(self, "%T");
            case "to_datetime_string" -> Strftime.format(self, "%F %T");
            case "to_iso8601_string" ->
                DateMethods.zoneOf(self) instanceof Zone zone && zone.str().equals("UTC")
                        ? self.iso("T", "auto").replace("+00:00", "Z")
                        : self.iso("T", "auto");
            case "to_rfc3339_string" -> self.iso("T", "auto");
            case "to_atom_string", "to_w3c_string" -> self.iso("T", "seconds");
            case "to_rfc2822_string" -> Strftime.format(self, "%a, %d %b %Y %T %z");
            case "to_day_datetime_string" -> Strftime.format(self, "%a, %b %-d, %Y %-I:%M %p");
            default -> throw Signatures.unhandled(name);
        };
    }

    /** Days and longer move the wall clock; hours and shorter, alone, move elapsed time. */
    private static Moment add(Moment self, Args args, int sign) {
        long micros = sign * Delta.of(args).micros();
        if (Stream.of("years", "months", "weeks", "days").noneMatch(args::flag)) {
            return self.plusMicros(micros);
        }
        long months = sign * (12L * args.integer("years", 0) + args.integer("months", 0));
        return self.with(self.local().plusMonths(months).plus(micros, ChronoUnit.MICROS), self.zone(), true);
    }

    private static Moment edge(Moment self, String unit, boolean end) {
        ChronoUnit withinDay = self.dateOnly()
                ? null
                : Map.of("second", ChronoUnit.SECONDS, "minute", ChronoUnit.MINUTES, "hour", ChronoUnit.HOURS)
                        .get(unit);
        if (withinDay != null) {
            LocalDateTime start = self.local().truncatedTo(withinDay);
            return set(self, end ? start.plus(1, withinDay).minus(1, ChronoUnit.MICROS) : start);
        } else if (unit.equals("quarter")) {
            throw new Fault("pendulum has no start or end of a quarter; use first_of('quarter') or last_of('quarter')");
        }
        return set(self, edgeDay(self.local().toLocalDate(), unit, end).atTime(end ? END_OF_DAY : LocalTime.MIDNIGHT));
    }

    private static Moment dayOf(Moment self, Args args, boolean last) {
        if (!Set.of("month", "quarter", "year").contains(args.text("unit"))) {
            throw new Fault("the unit must be month, quarter or year");
        }
        LocalDate day = edgeDay(self.local().toLocalDate(), args.text("unit"), last);
        if (args.has("day_of_week")) {
            DayOfWeek wanted = DayOfWeek.of(args.integer("day_of_week") + 1);
            day = day.with(last ? TemporalAdjusters.previousOrSame(wanted) : TemporalAdjusters.nextOrSame(wanted));
        }
        return set(self, day.atStartOfDay());
    }

    private static LocalDate edgeDay(LocalDate day, String unit, boolean last) {
        return switch (unit) {
            case "day" -> day;
            case "week" -> day.with(last ? DayOfWeek.SUNDAY : DayOfWeek.MONDAY);
            case "month" -> day.withDayOfMonth(last ? day.lengthOfMonth() : 1);
            case "quarter" ->
                day.with(
                        IsoFields.DAY_OF_QUARTER,
                        last ? day.range(IsoFields.DAY_OF_QUARTER).getMaximum() : 1);
            case "year" -> day.withDayOfYear(last ? day.lengthOfYear() : 1);
            default ->
                throw new Fault("there is no unit '" + unit + "' here; use one such as day, week, month or year");
        };
    }

    private static Moment set(Moment self, LocalDateTime time) {
        return self.with(time, self.zone(), self.fold());
    }
}
