package io.idlewind.engine.load;

import io.idlewind.engine.common.Digest;
import io.idlewind.engine.load.bundle.DagFolder;
import io.idlewind.engine.load.bundle.NamedFiles;
import io.idlewind.engine.load.tree.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells which files of a bundle a DAG's tasks could read. A command or a callable may open any file, so that is all of
 * them but the definitions and the Markdown. One of those counts too if the DAG, or any script, mentions it.
 */
final class TaskFiles {
    private static final Pattern ENDING = Pattern.compile("\\.(?:ya?ml|json|md)\\b", Pattern.CASE_INSENSITIVE);

    private final DagFolder folder;
    private final List<String> unread = new ArrayList<>();
    private final Set<String> mentionedInScripts = new HashSet<>();
    private final Map<Set<String>, String> digests = new HashMap<>();
    private final String ofTheRest;

    /** The definitions are the files that the loader made DAGs from: their own, their defaults and their items. */
    TaskFiles(DagFolder folder, Set<String> definitions) {
        this.folder = folder;
        List<String> rest = new ArrayList<>();
        for (String path : folder.paths()) {
            (definitions.contains(path) || path.endsWith(".md") ? unread : rest).add(path);
            if (NamedFiles.isScript(path) || path.endsWith(".java")) {
                addMentions(folder.text(path), mentionedInScripts);
            }
        }
        ofTheRest = folder.digestOf(rest);
    }

    /** A digest that changes whenever one of the files does. */
    String digestFor(Node dag) {
        Set<String> mentioned = new HashSet<>(mentionedInScripts);
        dag.forEachText(text -> addMentions(text.text(), mentioned));
        return digests.computeIfAbsent(
                mentioned,
                names -> Digest.of(
                        ofTheRest,
                        folder.digestOf(unread.stream()
                                .filter(path -> names.stream().anyMatch(path::endsWith))
                                .toList())));
    }

    /** Only the end of each name is kept, so <code>*.yaml</code> or <code>{name}.yaml</code> mentions them all. */
    private static void addMentions(String text, Set<String> names) {
        if (text.indexOf('.') < 0) {
            return;
        }
        for (Matcher ending = ENDING.matcher(text); ending.find(); ) {
            int start = ending.start();
            while (start > 0 && isInName(text.charAt(start - 1))) {
                start--;
            }
            // In $name.yaml and %s.yaml, what looks like the name is a variable.
            boolean variable = start > 0 && "$%".indexOf(text.charAt(start - 1)) >= 0;
            names.add(text.substring(variable ? ending.start() : start, ending.end()));
        }
    }

    private static boolean isInName(char c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '-';
    }
}
