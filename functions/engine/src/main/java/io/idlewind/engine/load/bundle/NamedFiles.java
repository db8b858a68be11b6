package io.idlewind.engine.load.bundle;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Brings into the bundle the files that DAGs name, and those that these name in turn. In Airflow an ignored file is only
 * not searched for DAGs: tasks still import it.
 */
public final class NamedFiles {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_./$~-]+");
    private static final Pattern SCRIPT = Pattern.compile(".*\\.(?:py|sh|bash|sql|j2|jinja2?)");
    private static final int LONGEST_PATH = 300;

    private final DagFolder files;
    private final Set<String> seen = new HashSet<>();

    public NamedFiles(DagFolder files) {
        this.files = files;
    }

    /** Whether a file's text may name other files. */
    public static boolean isScript(String path) {
        return SCRIPT.matcher(path).matches();
    }

    /**
     * Includes what a piece of a DAG names.
     *
     * @param folders where its relative names are looked for, the DAG's own first
     */
    public void includeFrom(String text, List<String> folders) {
        Deque<String> found = new ArrayDeque<>();
        scan(text, folders, found);
        while (!found.isEmpty()) {
            String path = found.pop();
            if (path.endsWith(".py")) {
                for (PythonSource.Import imported : new PythonSource(files.text(path)).imports()) {
                    imported.files(path, folders.getFirst()).forEach(file -> offer(file, found));
                }
            }
            if (isScript(path)) {
                scan(
                        files.text(path),
                        Stream.concat(folders.stream(), Stream.of(DagFolder.folderOf(path)))
                                .toList(),
                        found);
            }
        }
    }

    private void scan(String text, List<String> folders, Deque<String> found) {
        Matcher words = WORD.matcher(text);
        while (words.find()) {
            String word = words.group();
            if (word.length() > LONGEST_PATH || (word.indexOf('.') < 0 && word.indexOf('/') < 0)) {
                continue;
            }
            for (String folder : folders) {
                if (seen.add(folder + '\0' + word)) {
                    files.readings(folder, word).forEach(file -> offer(file, found));
                    PythonSource.filesOf(word, folder).forEach(file -> offer(files.resolve("", file), found));
                }
            }
        }
    }

    private void offer(String path, Deque<String> found) {
        if (seen.add(path) && (files.include(path) || files.paths().contains(path))) {
            found.push(path);
        }
    }
}
