package io.idlewind.engine.template;

import com.google.common.base.Splitter;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Pendulum's {@code format('YYYY-MM-DD')}, in English. */
final class PendulumFormat {
    // Pendulum's own tokens, so that one that we lack is refused and not printed as letters.
    private static final Pattern TOKEN = Pattern.compile(
            "\\[([^\\[]*)]|\\\\(.)|Mo|MM?M?M?|Do|DDDo|DD?D?D?|ddd?d?|do?|eo?|E{1,4}|w[o|w]?|W[o|W]?|Qo?|YYYY|YY|Y"
                    + "|gg(?:ggg?)?|GG(?:GGG?)?|a|A|hh?|HH?|kk?|mm?|ss?|S{1,9}|x|X|zz?|ZZ?|LTS|LT|LL?L?L?");
    private static final Map<String, String> DIRECTIVES = Splitter.on(' ')
            .withKeyValueSeparator('=')
            .split("YYYY=%Y Y=%Y YY=%y MMMM=%B MMM=%b MM=%m M=%-m DDDD=%j DDD=%-j DD=%d D=%-d dddd=%A ddd=%a d=%w E=%u"
                    + " HH=%H H=%-H hh=%I h=%-I mm=%M m=%-M ss=%S s=%-S A=%p X=%s ZZ=%z zz=%Z L=%m/%d/%Y");

    private PendulumFormat() {}

    static String format(Moment time, String format) {
        return Formats.replaceAll(TOKEN, format, found -> {
            String literal = found.group(1) != null ? found.group(1) : found.group(2);
            return literal != null ? literal : token(time, found.group());
        });
    }

    private static String token(Moment time, String token) {
        String directive = DIRECTIVES.get(token);
        if (directive != null) {
            return Strftime.format(time, directive);
        }
        return switch (token) {
            case "S", "SS", "SSS", "SSSS", "SSSSS", "SSSSSS" ->
                Strftime.format(time, "%f").substring(0, token.length());
            case "Q" -> Integer.toString(time.local().get(IsoFields.QUARTER_OF_YEAR));
            case "Do", "Mo", "Qo", "DDDo" ->
                ordinal(Integer.parseInt(token(time, token.substring(0, token.length() - 1))));
            case "dd" -> token(time, "ddd").substring(0, 2);
            case "x" -> Long.toString(time.instant().toEpochMilli());
            case "Z" -> time.offsetText(":");
            case "z" -> DateMethods.zoneOf(time) instanceof Zone zone ? zone.str() : "";
            case "LT" -> format(time, "h:mm A");
            case "LTS" -> format(time, "h:mm:ss A");
            case "LL" -> format(time, "MMMM D, YYYY");
            case "LLL" -> format(time, "LL LT");
            case "LLLL" -> format(time, "dddd, LL LT");
            default ->
                throw new Fault("the date format has the token '" + token
                        + "', which is not supported; put plain text in [brackets], or use strftime");
        };
    }

    private static String ordinal(int number) {
        int last = number % 100 / 10 == 1 ? 0 : number % 10;
        return number + List.of("th", "st", "nd", "rd").get(last > 3 ? 0 : last);
    }
}
