package io.idlewind.engine.template;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * A Python {@code date} or {@code datetime}, or pendulum's subclass of either.
 *
 * @param zone null if it is naive
 * @param fold whether it is the second of two equal wall-clock times
 */
record Moment(LocalDateTime local, @Nullable ZoneId zone, boolean fold, boolean dateOnly, boolean pendulum)
        implements Ordered {

    Moment {
        if (local.getYear() < 1 || local.getYear() > 9999) {
            throw new Fault("the year " + local.getYear() + " is out of range");
        }
    }

    /** As Airflow's own times are: pendulum's, in UTC. */
    static Moment of(Instant time) {
        return at(time, ZoneOffset.UTC, true);
    }

    static Moment at(Instant time, ZoneId zone, boolean pendulum) {
        ZonedDateTime zoned = time.truncatedTo(ChronoUnit.MICROS).atZone(zone);
        return new Moment(
                zoned.toLocalDateTime(), zone, !zoned.equals(zoned.withEarlierOffsetAtOverlap()), false, pendulum);
    }

    static Moment datetime(LocalDateTime local, @Nullable ZoneId zone) {
        return new Moment(local, zone, false, false, false);
    }

    static Moment date(LocalDate day, boolean pendulum) {
        return new Moment(day.atStartOfDay(), null, false, true, pendulum);
    }

    /** The same kind of value at another wall-clock time. Pendulum leaves a gap forwards if folded, else backwards. */
    Moment with(LocalDateTime time, @Nullable ZoneId in, boolean folded) {
        var change = pendulum && in != null ? in.getRules().getTransition(time) : null;
        if (change != null && change.isGap()) {
            return new Moment(
                    folded ? time.plus(change.getDuration()) : time.minus(change.getDuration()),
                    in,
                    false,
                    false,
                    true);
        }
        return new Moment(dateOnly ? time.truncatedTo(ChronoUnit.DAYS) : time, in, folded, dateOnly, pendulum);
    }

    /** Moves by elapsed time for pendulum, and by the wall clock otherwise. */
    Moment plusMicros(long micros) {
        return pendulum && zone != null
                ? at(instant().plus(micros, ChronoUnit.MICROS), zone, true)
                : with(local.plus(micros, ChronoUnit.MICROS), zone, false);
    }

    /** A naive time counts as UTC, which is the workers' zone. */
    ZoneOffset offset() {
        if (zone == null) {
            return ZoneOffset.UTC;
        }
        var change = zone.getRules().getTransition(local);
        if (change == null) {
            return zone.getRules().getOffset(local);
        }
        return fold ? change.getOffsetAfter() : change.getOffsetBefore();
    }

    Instant instant() {
        return local.toInstant(offset());
    }

    String offsetText(String separator) {
        return zone == null ? "" : offset().getId().replace("Z", "+00:00").replace(":", separator);
    }

    String iso(String separator, String timespec) {
        String day = Printer.padded(local.getYear(), 4) + Strftime.format(this, "-%m-%d");
        return dateOnly ? day : day + separator + new TimeOfDay(local.toLocalTime()).iso(timespec) + offsetText(":");
    }

    @Override
    public String family() {
        return zone == null && !dateOnly ? "datetime with no time zone" : type();
    }

    @Override
    public long rank() {
        return instant().getEpochSecond() * Delta.SECOND + local.get(ChronoField.MICRO_OF_SECOND);
    }

    @Override
    public String type() {
        return dateOnly ? "date" : "datetime";
    }

    @Override
    public @Nullable Object attribute(String name) {
        Object found = DateMethods.of(this, name);
        return found == null && pendulum ? PendulumMethods.of(this, name) : found;
    }

    @Override
    public String str() {
        return iso(" ", "auto");
    }

    @Override
    public String repr() {
        throw new Fault("a " + type() + " cannot be printed inside a list or dict; add | string or .isoformat()");
    }
}
