package io.idlewind.engine.load.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** One walk over a folder, which finds the files worth bundling and gives up as soon as there are too many. */
final class Survey {
    private static final Set<String> CLUTTER =
            Set.of("__pycache__", "__MACOSX", "node_modules", "site-packages", "Thumbs.db");
    private static final List<String> CLUTTER_ENDINGS = List.of(".pyc", ".log", ".egg-info", ".swp", "~");
    private static final List<String> CREDENTIAL_ENDINGS =
            List.of(".env", ".tfstate", ".tfstate.backup", "id_rsa", "id_ecdsa", "id_ed25519");
    private static final Set<String> BUILD_FOLDERS = Set.of("target", "build", "dist");
    private static final List<String> BUILD_FILES = List.of(
            "pom.xml",
            "build.gradle",
            "build.gradle.kts",
            "dbt_project.yml",
            "pyproject.toml",
            "setup.py",
            "package.json");

    final NavigableSet<String> files = new TreeSet<>();
    /** Why a file that may be missed was left out, by its path. */
    final Map<String, String> leftOut = new TreeMap<>();

    boolean ignoredAny;

    private final Path root;
    private final Path state;

    /** The folders that the walk is in. A link to one of them would lead round and round. */
    private final Set<Path> entered = new HashSet<>();

    private long entriesLeft;
    private long bytesLeft;

    /**
     * Prepares a walk.
     *
     * @param root a real path
     * @param state Idlewind's own home, which is never bundled
     */
    Survey(Path root, Path state, int entries, long bytes) {
        this.root = root;
        this.state = state;
        entriesLeft = entries;
        bytesLeft = bytes;
    }

    /** Whether a file or folder of this name stays out of a bundle even if a DAG names it. */
    static boolean isPrivate(String name) {
        return name.startsWith(".") || CREDENTIAL_ENDINGS.stream().anyMatch(name::endsWith);
    }

    /** Returns whether all of the folder was within the limits. */
    boolean walk(IgnoreRules rules) {
        walk(root, "", rules);
        return withinLimits();
    }

    private boolean withinLimits() {
        return entriesLeft >= 0 && bytesLeft >= 0;
    }

    private void walk(Path folder, String prefix, IgnoreRules inherited) {
        entered.add(folder);
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            Path ignoreFile = folder.resolve(IgnoreRules.FILE);
            IgnoreRules rules = Files.isRegularFile(ignoreFile)
                    ? inherited.plus(prefix, new String(Files.readAllBytes(ignoreFile), UTF_8))
                    : inherited;
            for (Path entry : entries) {
                entriesLeft--;
                if (!withinLimits()) {
                    return;
                }
                String name = entry.getFileName().toString();
                if (!isPrivate(name)
                        && !CLUTTER.contains(name)
                        && CLUTTER_ENDINGS.stream().noneMatch(name::endsWith)) {
                    visit(entry, prefix + name, rules);
                }
            }
        } catch (IOException | DirectoryIteratorException _) {
            leftOut.put(prefix, "it cannot be read; check its permissions");
        } finally {
            entered.remove(folder);
        }
    }

    private void visit(Path entry, String path, IgnoreRules rules) {
        try {
            BasicFileAttributes own = Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            Path real = own.isSymbolicLink() ? entry.toRealPath() : entry;
            BasicFileAttributes target =
                    own.isSymbolicLink() ? Files.readAttributes(real, BasicFileAttributes.class) : own;
            if (rules.ignores(path, target.isDirectory())) {
                ignoredAny = true;
            } else if (!real.startsWith(root)) {
                leftOut.put(path, "it links to a place outside the folder; copy it in");
            } else if (target.isDirectory()) {
                if (!entered.contains(real) && !isGenerated(real)) {
                    walk(real, path + "/", rules);
                }
            } else if (target.isRegularFile()) {
                take(real, path, target.size());
            }
        } catch (IOException _) {
            leftOut.put(path, "it cannot be read; check its permissions, or where it links to");
        }
    }

    private void take(Path file, String path, long size) {
        if (path.indexOf('\uFFFD') >= 0) {
            // The name's bytes mean nothing in this locale, so the file cannot be opened by it.
            leftOut.put(
                    path.replace('\uFFFD', '_'),
                    "its name cannot be read in this locale; set LANG=C.UTF-8, or rename it");
        } else if (!Files.isReadable(file)) {
            leftOut.put(path, "it cannot be read; check its permissions");
        } else if (size > DagFolder.FILE_BYTES && !path.endsWith(".jar")) {
            leftOut.put(
                    path,
                    "it passes the limit of " + (DagFolder.FILE_BYTES >> 20)
                            + " MB for one file; keep data in S3, or list it in " + IgnoreRules.FILE);
        } else {
            files.add(path);
            bytesLeft -= size;
        }
    }

    private boolean isGenerated(Path folder) {
        return folder.equals(state)
                || Files.exists(folder.resolve("pyvenv.cfg"))
                || Files.exists(folder.resolve("conda-meta"))
                || (BUILD_FOLDERS.contains(folder.getFileName().toString())
                        && BUILD_FILES.stream().anyMatch(file -> Files.exists(folder.resolveSibling(file))));
    }
}
