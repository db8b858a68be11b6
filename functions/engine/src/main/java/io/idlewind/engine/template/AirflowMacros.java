package io.idlewind.engine.template;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import io.idlewind.api.Times;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code macros}, and the parts of Python's modules that Airflow puts under it. */
final class AirflowMacros {
    private static final Signatures FUNCTIONS =
            new Signatures("ds_add(ds, days) ds_format(ds, input_format, output_format) random");
    private static final Signatures DATETIME = new Signatures("""
            strptime(date_string, format) strftime(self, format) fromisoformat(date_string) now(tz) today utcnow
            fromtimestamp(timestamp, tz) utcfromtimestamp(timestamp) combine(date, time)""");
    private static final Signatures TIME = new Signatures("time time_ns strftime(format)");
    private static final Signatures UUIDS = new Signatures("uuid4 uuid3(namespace, name) uuid5(namespace, name)");
    private static final Signatures JSON = new Signatures("loads(s) dumps(obj, indent, sort_keys)");
    private static final Signatures PARSER = new Signatures("parse(timestr) isoparse(timestr)");
    private static final Pattern ISO = Pattern.compile(
            "\\d{4}(?:-\\d\\d-\\d\\d|\\d{4})(?:[T ]\\d\\d(?::?\\d\\d){0,2}(?<=:\\d\\d|\\d{4})(?:(?<=:\\d\\d:\\d\\d|\\d{6})\\.\\d{1,9})?(Z|[+-]\\d\\d(?::?\\d\\d)?)?)?");

    private final Supplier<Instant> clock;

    AirflowMacros(Supplier<Instant> clock) {
        this.clock = clock;
    }

    /** Reads ISO 8601, and keeps its offset or its lack of one. */
    static Moment parseIso(String text) {
        Matcher iso = ISO.matcher(text);
        if (!iso.matches()) {
            throw new Fault("'" + text + "' is not an ISO 8601 time; read other forms with macros.datetime.strptime");
        }
        ZoneOffset offset = iso.group(1) == null ? null : ZoneOffset.of(iso.group(1));
        return Moment.datetime(
                LocalDateTime.ofInstant(Times.parse(text, ZoneOffset.UTC), requireNonNullElse(offset, ZoneOffset.UTC)),
                offset);
    }

    @Nullable
    Object member(String name) {
        return switch (name) {
            case "datetime" ->
                new Members(
                        "macros.datetime",
                        method -> DATETIME.function(method, args -> datetime(method, args)),
                        AirflowMacros::newDatetime);
            case "timedelta" -> new Builtin(name, false, args -> Delta.of(args.bind(name, Delta.PARAMETERS)));
            case "time" -> new Members("macros.time", method -> TIME.function(method, args -> time(method, args)));
            case "uuid" -> new Members("macros.uuid", AirflowMacros::uuid);
            case "json" ->
                new Members(
                        "macros.json",
                        method -> JSON.function(
                                method,
                                args -> method.equals("loads")
                                        ? JsonValues.parseJson(args.text("s"), "the text given to json.loads")
                                        : Budget.made(JsonPrinter.dumps(
                                                args.get("obj"),
                                                args.get("indent", None.NONE),
                                                args.flag("sort_keys")))));
            case "dateutil" -> new Members("macros.dateutil", AirflowMacros::dateutil);
            default -> FUNCTIONS.function(name, args -> call(name, args));
        };
    }

    private static Object call(String name, Args args) {
        if (name.equals("random")) {
            return ThreadLocalRandom.current().nextDouble();
        }
        String day = Printer.str(args.get("ds"));
        if (name.equals("ds_format")) {
            return Budget.made(
                    Strftime.format(Strptime.parse(day, args.text("input_format")), args.text("output_format")));
        }
        return Py.isTrue(args.get("days"))
                ? Filters.stamp(
                        "ds",
                        Strptime.parse(day, "%Y-%m-%d")
                                .plusMicros(Delta.of(args).micros()))
                : day;
    }

    private static Moment newDatetime(Args given) {
        Args args = given.bind("datetime", Splitter.on(", ").splitToList(DateMethods.FIELDS + ", tzinfo"));
        LocalDate day = LocalDate.of(args.integer("year"), args.integer("month"), args.integer("day"));
        return Moment.datetime(
                day.atTime(DateMethods.timeFrom(args, LocalTime.MIDNIGHT)),
                Zone.fromNullable(args.get("tzinfo", None.NONE)));
    }

    private Object datetime(String name, Args args) {
        return switch (name) {
            case "strptime" -> Strptime.parse(args.text("date_string"), args.text("format"));
            case "strftime" -> Access.call(Access.attribute(args.get("self"), name), Args.of(args.get("format")));
            case "fromisoformat" -> parseIso(args.text("date_string"));
            case "combine" -> {
                if (!(args.get("date") instanceof Moment day && args.get("time") instanceof TimeOfDay time)) {
                    throw new Fault("combine() takes a date and a time");
                }
                yield Moment.datetime(day.local().with(time.time()), null);
            }
            default -> {
                Instant time = name.endsWith("timestamp")
                        ? Instant.EPOCH.plus(
                                Delta.of(new Args(List.of(), Map.of("seconds", args.get("timestamp"))))
                                        .micros(),
                                ChronoUnit.MICROS)
                        : clock.get();
                yield args.has("tz")
                        ? Moment.at(time, Zone.from(args.get("tz")), false)
                        : Moment.datetime(Moment.of(time).local(), null);
            }
        };
    }

    private Object time(String name, Args args) {
        Moment now = Moment.of(clock.get());
        return switch (name) {
            case "time" -> (double) now.rank() / Delta.SECOND;
            case "time_ns" -> Numbers.of(now.rank() * 1000);
            default -> Budget.made(Strftime.format(now, args.text("format")));
        };
    }

    private static @Nullable Object uuid(String name) {
        return switch (name) {
            case "NAMESPACE_DNS" -> new Uuid(UUID.fromString("6ba7b810-9dad-11d1-80b4-00c04fd430c8"));
            case "NAMESPACE_URL" -> new Uuid(UUID.fromString("6ba7b811-9dad-11d1-80b4-00c04fd430c8"));
            default ->
                UUIDS.function(
                        name,
                        args -> name.equals("uuid4")
                                ? new Uuid(UUID.randomUUID())
                                : Uuid.named(args, name.equals("uuid3") ? 3 : 5));
        };
    }

    private static @Nullable Object dateutil(String name) {
        return switch (name) {
            case "relativedelta" -> new Members("dateutil.relativedelta", RelativeDelta::member);
            case "parser" ->
                new Members(
                        "dateutil.parser", method -> PARSER.function(method, args -> parseIso(args.text("timestr"))));
            case "tz" ->
                new Members("dateutil.tz", member -> switch (member) {
                    case "UTC" -> new Zone(ZoneOffset.UTC);
                    case "tzutc" -> new Builtin(member, false, _ -> new Zone(ZoneOffset.UTC));
                    case "gettz" ->
                        new Builtin(
                                member,
                                false,
                                args -> new Zone(Zone.from(
                                        args.bind(member, List.of("name")).get("name"))));
                    default -> null;
                });
            default -> null;
        };
    }
}
