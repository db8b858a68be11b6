package io.idlewind.cli.diagram;

import io.idlewind.cli.diagram.Diagram.Box;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a diagram as a Mermaid flowchart. Boxes are numbered, since an id such as {@code end} would be syntax. */
public final class Mermaid {
    private static final Pattern SPECIAL = Pattern.compile("[^\\p{L}\\p{N} ._-]");

    private final StringBuilder text = new StringBuilder("flowchart LR");
    private final Map<String, String> names = new HashMap<>();
    private final Map<@Nullable String, List<Box>> children = new HashMap<>();

    private Mermaid() {}

    public static String of(Diagram diagram) {
        Mermaid chart = new Mermaid();
        for (Box box : diagram.boxes()) {
            chart.names.put(box.key(), "n" + chart.names.size());
            chart.children.computeIfAbsent(box.parent(), _ -> new ArrayList<>()).add(box);
        }
        chart.declare(null, "\n  ");
        diagram.links()
                .forEach(link -> chart.text.append(
                        "\n  " + chart.names.get(link.from()) + " --> " + chart.names.get(link.to())));
        return chart.text.toString();
    }

    private void declare(@Nullable String parent, String indent) {
        for (Box box : children.getOrDefault(parent, List.of())) {
            String label = SPECIAL.matcher(box.label())
                    .replaceAll(found -> "#" + found.group().codePointAt(0) + ";");
            String declaration = names.get(box.key()) + "[\"" + label + "\"]";
            if (box.kind() == Diagram.Kind.OPEN_GROUP) {
                text.append(indent).append("subgraph ").append(declaration);
                declare(box.key(), indent + "  ");
                text.append(indent).append("end");
            } else {
                text.append(indent).append(declaration);
            }
        }
    }
}
