package io.idlewind.engine.template;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A time zone. */
record Zone(ZoneId id) implements PyObject {
    /** Reads a zone's name, or takes a zone. */
    static ZoneId from(Object value) {
        if (value instanceof Zone zone) {
            return zone.id;
        }
        String name = Py.text(value);
        if (name.equalsIgnoreCase("UTC")) {
            return ZoneOffset.UTC;
        } else if (!ZoneId.getAvailableZoneIds().contains(name)) {
            throw new Fault("there is no time zone '" + name + "'; use a name such as Europe/Paris");
        }
        return ZoneId.of(name);
    }

    static @Nullable ZoneId fromNullable(Object value) {
        return value == None.NONE ? null : from(value);
    }

    /** As {@code %Z}. Java knows other abbreviations than Python's for many zones, so only the sure ones are given. */
    static String abbreviation(Moment moment) {
        ZoneId zone = moment.zone();
        if (zone == null) {
            return "";
        } else if (zone.normalized().equals(ZoneOffset.UTC) && !zone.getId().contains("GMT")) {
            return "UTC";
        }
        String name = DateTimeFormatter.ofPattern("zzz", Locale.US)
                .format(moment.instant().atZone(zone));
        Integer minutes = switch (name) {
            case "GMT", "WET" -> 0;
            case "BST", "CET", "WEST" -> 60;
            case "CEST", "EET", "SAST" -> 120;
            case "EEST", "MSK", "EAT" -> 180;
            case "IST" -> 330;
            case "HKT", "AWST" -> 480;
            case "KST", "JST" -> 540;
            case "AEST" -> 600;
            case "AEDT" -> 660;
            case "NZST" -> 720;
            case "NZDT" -> 780;
            case "EDT" -> -240;
            case "EST", "CDT" -> -300;
            case "CST", "MDT" -> -360;
            case "MST", "PDT" -> -420;
            case "PST" -> -480;
            case "HST" -> -600;
            default -> null;
        };
        if (minutes == null || moment.offset().getTotalSeconds() != minutes * 60) {
            throw new Fault("the abbreviation of " + zone + " is not known; use the offset, %z");
        }
        return name;
    }

    @Override
    public String type() {
        return "timezone";
    }

    @Override
    public @Nullable Object attribute(String name) {
        return name.equals("name") || name.equals("key") ? str() : null;
    }

    @Override
    public String str() {
        return id.equals(ZoneOffset.UTC) ? "UTC" : id.getId();
    }
}
