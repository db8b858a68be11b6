package io.idlewind.operators.bash;

import io.idlewind.api.TaskFailure;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A piece of data in a command, and how the text around it is quoted. */
final class Datum {
    /** What a place lets through. */
    enum Admits {
        /** No shell reads anything special in it, however it is quoted. Two dashes would start a comment in SQL. */
        TOKEN("(?:--)?+(?!.*--)[\\w./:@%+=,-]*", "letters, digits and _./:@%+=,-"),
        NAME("\\w[\\w.-]*", "letters, digits and _.-"),
        /** Even a bare name is evaluated in arithmetic. */
        NUMBER("-?\\d[\\d.]*", "a number"),
        NOTHING("(?!)", "");

        private final Pattern pattern;
        private final String description;

        Admits(String regex, String description) {
            this.pattern = Pattern.compile(regex);
            this.description = description;
        }
    }

    /** The places where any text can stand, each with the way to expand a variable there. */
    enum Quoting {
        BARE("\"%s\""),
        SINGLE("'\"%s\"'"),
        DOLLAR_SINGLE("'\"%s\"$'"),
        DOUBLE("%s"),
        HERE_DOCUMENT("%s"),
        COMMENT("");

        private final String expansion;

        Quoting(String expansion) {
            this.expansion = expansion;
        }
    }

    private final String text;
    private final String where;
    private @Nullable Quoting quoting;

    Datum(String text, String where) {
        this.text = text;
        this.where = where;
    }

    String text() {
        return text;
    }

    boolean is(Admits kind) {
        return kind.pattern.matcher(text).matches();
    }

    /** Has it passed in a variable. Data that is never bound goes inline. */
    void bind(Quoting quoting) {
        this.quoting = quoting;
    }

    boolean isBound() {
        return quoting != null;
    }

    /** What stands for it in the script, given the variable that would hold it. */
    String written(String variable) {
        if (quoting != null) {
            return quoting.expansion.replace("%s", "${" + variable + "?}");
        }
        require(Admits.TOKEN, "in a place whose quoting is not understood");
        return text;
    }

    void require(Admits kind, String place) {
        if (!is(kind)) {
            throw refusal(place + (kind == Admits.NOTHING ? "" : ", where it may only be " + kind.description));
        }
    }

    /** It does not repeat the text, which may be long or secret. */
    TaskFailure refusal(String place) {
        return new TaskFailure(where + " puts a value from conf, XCom or an event " + place
                + ", because it could be run as code. Pass it as an argument or through env,"
                + " or write `| safe` after it if you trust it");
    }
}
