package io.idlewind.engine.message;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names a task, or one instance of a mapped task. It prints as {@code load} or {@code load[3]}. */
public record TaskRef(String id, int mapIndex) {
    public static final int UNMAPPED = -1;

    private static final Pattern INSTANCE = Pattern.compile("(.+)\\[(\\d{1,6})]");

    public static TaskRef parse(String text) {
        Matcher instance = INSTANCE.matcher(text);
        return instance.matches()
                ? new TaskRef(instance.group(1), Integer.parseInt(instance.group(2)))
                : new TaskRef(text, UNMAPPED);
    }

    @Override
    public String toString() {
        return mapIndex == UNMAPPED ? id : id + "[" + mapIndex + "]";
    }
}
