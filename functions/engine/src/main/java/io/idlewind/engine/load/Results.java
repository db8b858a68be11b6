package io.idlewind.engine.load;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.XCom;
import io.idlewind.engine.common.Limits;
import io.idlewind.engine.definition.Placeholders;
import io.idlewind.engine.load.tree.Node;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads references to other tasks' results, and the lists that tasks and groups are mapped over. */
final class Results {
    private static final String KEY = "(?:\\[\\s*['\"](?<key>[^'\"]*)['\"]\\s*])?";
    private static final Pattern PLUS = Pattern.compile("\\+(?<task>[\\p{L}\\p{N}_.-]+)" + KEY);
    private static final Pattern OUTPUT = Pattern.compile("(?<task>[\\p{L}\\p{N}_.-]+)\\.output" + KEY);
    private static final Pattern XCOM_ARG =
            Pattern.compile("X[Cc]omArg\\(\\s*['\"]?(?<task>[\\p{L}\\p{N}_.-]+)['\"]?\\s*\\)" + KEY);

    private Results() {}

    /** The value, or a placeholder if it is {@code +task} or {@code +task['key']}. */
    static Node passed(Node value, Member reader, Outline outline) {
        if (!value.isText() || !value.text().startsWith("+")) {
            return value;
        }
        Matcher reference = PLUS.matcher(value.text());
        // A telephone number or an offset is only text.
        boolean meant = reference.matches()
                && (Character.isLetter(value.text().charAt(1))
                        || outline.find(value.with(reference.group("task")), reader)
                                .isPresent());
        return meant ? placeholder(reference, value, reader, outline) : value;
    }

    /** What one key of {@code expand} maps over: a list, a map or a placeholder. */
    static Node source(Node value, Member reader, Outline outline) {
        if (value.isText()) {
            for (Pattern form : List.of(PLUS, OUTPUT, XCOM_ARG)) {
                Matcher reference = form.matcher(value.text().strip());
                if (reference.matches()) {
                    return placeholder(reference, value, reader, outline);
                }
            }
        }
        if (!value.isList() && (!value.isMap() || Typed.is(value))) {
            throw value.fault("expand cannot map over this " + value.key()
                    + "; give a list, a map, or a task's result as task.output");
        }
        return value;
    }

    static boolean isPlaceholder(Node value) {
        return value.isMap() && value.map().size() == 1 && value.has(Placeholders.RESULT);
    }

    /** Refuses literals whose combinations pass the limit. */
    static void requireWithinLimit(Map<String, Object> expand, Node place) {
        double instances = 1;
        for (Object source : expand.values()) {
            instances *=
                    source instanceof List<?> list ? list.size() : source instanceof Map<?, ?> map ? map.size() : 1;
        }
        if (instances > Limits.MAPPED_INSTANCES) {
            throw place.fault("expand passes the limit of " + Limits.MAPPED_INSTANCES
                    + " instances; map over batches of the items");
        }
    }

    /** Makes a member depend on each task whose result stands in a value. */
    static void link(Object value, Member reader, Outline outline, Dependencies dependencies) {
        PlainValues.forEachResult(
                value,
                result -> dependencies.link(
                        outline.withId(result.taskId())
                                .orElseThrow(() -> outline.unknown(reader.body.with(result.taskId()))),
                        reader,
                        reader.body));
    }

    private static Node placeholder(Matcher reference, Node place, Member reader, Outline outline) {
        Node name = place.with(reference.group("task"));
        Member task = outline.find(name, reader).orElseThrow(() -> outline.unknown(name));
        if (task.isGroup) {
            throw place.fault("'" + task.id + "' is a group, which has no result; name a task in it");
        }
        Object placeholder =
                Placeholders.result(task.id, requireNonNullElse(reference.group("key"), XCom.RETURN_VALUE));
        return Node.of(placeholder, place.file(), place.line()).at(place);
    }
}
