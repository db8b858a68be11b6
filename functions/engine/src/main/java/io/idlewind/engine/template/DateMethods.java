package io.idlewind.engine.template;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attributes and methods of Python's {@code date} and {@code datetime}. */
final class DateMethods {
    static final String FIELDS = "year, month, day, hour, minute, second, microsecond";

    private static final String SHARED = "strftime(format) weekday isoweekday isocalendar toordinal ctime ";
    private static final Signatures DATE = new Signatures(SHARED + "isoformat replace(year, month, day)");
    private static final Signatures DATETIME = new Signatures(
            SHARED + "isoformat(sep, timespec) date time timestamp astimezone(tz) utcoffset tzname replace(" + FIELDS
                    + ", tzinfo, fold)");
    private static final long ORDINAL_OF_EPOCH = 719_163;

    private DateMethods() {}

    static @Nullable Object of(Moment self, String name) {
        LocalDateTime local = self.local();
        return switch (name) {
            case "year" -> Numbers.of(local.getYear());
            case "month" -> Numbers.of(local.getMonthValue());
            case "day" -> Numbers.of(local.getDayOfMonth());
            case "hour", "minute", "second", "microsecond" ->
                self.dateOnly() ? null : new TimeOfDay(local.toLocalTime()).attribute(name);
            case "tzinfo" -> self.dateOnly() ? null : zoneOf(self);
            default -> (self.dateOnly() ? DATE : DATETIME).function(name, args -> call(self, name, args));
        };
    }

    static Object zoneOf(Moment self) {
        return self.zone() == null ? None.NONE : new Zone(self.zone());
    }

    /** Monday is 0. */
    static int weekday(LocalDateTime time) {
        return time.getDayOfWeek().getValue() - 1;
    }

    /** The time with the fields that the arguments name replaced. */
    static LocalDateTime withFields(LocalDateTime time, Args args) {
        return LocalDate.of(
                        args.integer("year", time.getYear()),
                        args.integer("month", time.getMonthValue()),
                        args.integer("day", time.getDayOfMonth()))
                .atTime(timeFrom(args, time.toLocalTime()));
    }

    static LocalTime timeFrom(Args args, LocalTime time) {
        return LocalTime.of(
                args.integer("hour", time.getHour()),
                args.integer("minute", time.getMinute()),
                args.integer("second", time.getSecond()),
                Math.multiplyExact(args.integer("microsecond", time.get(ChronoField.MICRO_OF_SECOND)), 1000));
    }

    private static Object call(Moment self, String name, Args args) {
        LocalDateTime local = self.local();
        return switch (name) {
            case "strftime" -> Budget.made(Strftime.format(self, args.text("format")));
            case "ctime" -> Strftime.format(self, "%c");
            case "isoformat" -> self.iso(args.text("sep", "T"), args.text("timespec", "auto"));
            case "weekday" -> Numbers.of(weekday(local));
            case "isoweekday" -> Numbers.of(local.getDayOfWeek().getValue());
            case "isocalendar" ->
                new Items(
                        Items.Kind.TUPLE,
                        List.of(
                                Numbers.of(local.get(IsoFields.WEEK_BASED_YEAR)),
                                Numbers.of(local.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)),
                                Numbers.of(local.getDayOfWeek().getValue())),
                        List.of("year", "week", "weekday"));
            case "toordinal" -> Numbers.of(local.toLocalDate().toEpochDay() + ORDINAL_OF_EPOCH);
            case "date" -> Moment.date(local.toLocalDate(), self.pendulum());
            case "time" -> new TimeOfDay(local.toLocalTime());
            case "timestamp" -> (double) self.rank() / Delta.SECOND;
            case "astimezone" ->
                Moment.at(self.instant(), args.has("tz") ? Zone.from(args.get("tz")) : ZoneOffset.UTC, self.pendulum());
            case "utcoffset" ->
                self.zone() == null ? None.NONE : new Delta(self.offset().getTotalSeconds() * Delta.SECOND);
            case "tzname" -> self.zone() == null ? None.NONE : Zone.abbreviation(self);
            case "replace" ->
                self.with(
                        withFields(local, args),
                        Zone.fromNullable(args.get("tzinfo", zoneOf(self))),
                        args.has("fold") ? args.flag("fold") : self.fold());
            default -> throw Signatures.unhandled(name);
        };
    }
}
