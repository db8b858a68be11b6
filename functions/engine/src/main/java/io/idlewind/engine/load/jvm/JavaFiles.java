package io.idlewind.engine.load.jvm;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.engine.load.bundle.DagFolder;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the sources and jars of a folder. */
public final class JavaFiles {
    private static final String SOURCE = ".java";
    private static final String JAR = ".jar";
    private static final Pattern CLASS_NAME = Pattern.compile("\\b\\p{Lu}\\w*");
    private static final List<String> BUILD_FILES = List.of("pom.xml", "build.gradle", "build.gradle.kts");

    /** Where Maven's copy-dependencies puts jars, and where people do. */
    private static final List<String> LIBRARY_FOLDERS = List.of("lib", "dependency");

    private final DagFolder folder;

    JavaFiles(DagFolder folder) {
        this.folder = folder;
    }

    /** Whether there is any Java. A file that is bundled without its folder first gets the Java that goes with it. */
    public static boolean areIn(DagFolder folder) {
        folder.loneFile().filter(_ -> folder.isCrowded()).ifPresent(lone -> {
            if (lone.endsWith(JAR)) {
                includeLibraries(folder);
            } else {
                includeNamedSources(folder, lone);
            }
        });
        return folder.paths().stream().anyMatch(path -> path.endsWith(SOURCE) || path.endsWith(JAR));
    }

    private static void includeLibraries(DagFolder folder) {
        for (String name : LIBRARY_FOLDERS) {
            for (File file :
                    requireNonNullElse(folder.root().resolve(name).toFile().listFiles(), new File[0])) {
                if (file.getName().endsWith(JAR)) {
                    folder.include(name + "/" + file.getName());
                }
            }
        }
    }

    private static void includeNamedSources(DagFolder folder, String path) {
        CLASS_NAME
                .matcher(folder.text(path))
                .results()
                .map(name -> name.group() + SOURCE)
                .distinct()
                .filter(folder::include)
                .toList()
                .forEach(source -> includeNamedSources(folder, source));
    }

    List<String> jars() {
        return ending(JAR).toList();
    }

    /** Their text, by path. */
    Map<String, String> sources() {
        Map<String, String> sources = new LinkedHashMap<>();
        ending(SOURCE)
                .filter(path -> projectOf(path).isEmpty() && !path.endsWith("module-info.java"))
                .forEach(path -> sources.put(path, folder.text(path)));
        return sources;
    }

    /** The build file of a project whose sources are here. */
    Optional<String> unbuiltProject() {
        return ending(SOURCE).flatMap(path -> projectOf(path).stream()).findFirst();
    }

    private Optional<String> projectOf(String source) {
        int at = ("/" + source).indexOf("/src/");
        return at < 0
                ? Optional.empty()
                : BUILD_FILES.stream()
                        .map(source.substring(0, at)::concat)
                        .filter(folder.paths()::contains)
                        .findFirst();
    }

    /** The file that was asked for comes first, so that it wins over another with the same class. */
    private Stream<String> ending(String ending) {
        return Stream.concat(folder.loneFile().stream(), folder.paths().stream())
                .distinct()
                .filter(path -> path.endsWith(ending));
    }
}
