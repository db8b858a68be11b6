package io.idlewind.engine.template;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** Python's {@code time}. */
record TimeOfDay(LocalTime time) implements Ordered {
    private static final Signatures METHODS = new Signatures("isoformat(timespec) strftime(format)");

    String iso(String timespec) {
        int length = switch (timespec) {
            case "auto" -> time.get(ChronoField.MICRO_OF_SECOND) == 0 ? 8 : 15;
            case "hours" -> 2;
            case "minutes" -> 5;
            case "seconds" -> 8;
            case "milliseconds" -> 12;
            case "microseconds" -> 15;
            default -> throw new Fault("there is no timespec '" + timespec + "'; use one such as seconds");
        };
        return format("%H:%M:%S.%f").substring(0, length);
    }

    @Override
    public String family() {
        return type();
    }

    @Override
    public long rank() {
        return time.toNanoOfDay();
    }

    @Override
    public String type() {
        return "time";
    }

    @Override
    public @Nullable Object attribute(String name) {
        return switch (name) {
            case "hour" -> Numbers.of(time.getHour());
            case "minute" -> Numbers.of(time.getMinute());
            case "second" -> Numbers.of(time.getSecond());
            case "microsecond" -> Numbers.of(time.get(ChronoField.MICRO_OF_SECOND));
            default ->
                METHODS.function(
                        name,
                        args -> name.equals("strftime")
                                ? format(args.text("format"))
                                : iso(args.text("timespec", "auto")));
        };
    }

    @Override
    public String str() {
        return iso("auto");
    }

    private String format(String format) {
        return Strftime.format(Moment.datetime(time.atDate(LocalDate.of(1900, 1, 1)), null), format);
    }
}
