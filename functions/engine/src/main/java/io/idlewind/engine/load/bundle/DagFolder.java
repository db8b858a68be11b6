package io.idlewind.engine.load.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.common.Limits;
import io.idlewind.engine.definition.Bundle;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder that is being loaded, and which of its files go into the bundle. Paths are relative to it, with forward
 * slashes. Each file is read once, so the bundle holds exactly what was compiled.
 */
public final class DagFolder {
    public static final int FILE_BYTES = Limits.DEFINITION_BYTES;
    public static final int BUNDLE_BYTES = 100 << 20;
    public static final int ENTRIES = 20_000;

    // Past these, the folder around a lone DAG file is taken for one that holds much else besides.
    private static final int NEIGHBOUR_ENTRIES = 2_000;
    private static final int NEIGHBOUR_BYTES = 32 << 20;

    private final Path typed;
    private final Path root;
    private final @Nullable String loneFile;
    private final NavigableSet<String> paths = new TreeSet<>();
    private final Map<String, String> leftOut = new TreeMap<>();
    private final Map<String, byte[]> contents = new HashMap<>();
    private final Map<String, HashCode> digests = new HashMap<>();
    private boolean partial;
    private boolean crowded;

    private DagFolder(Path typed, @Nullable String loneFile) throws IOException {
        this.typed = typed;
        this.root = typed.toRealPath();
        this.loneFile = loneFile;
    }

    /**
     * Surveys a folder, or the folder of a file.
     *
     * @throws BadInput if it is missing or passes a limit
     */
    public static DagFolder open(Path fileOrFolder, Map<String, String> environment) {
        boolean whole = Files.isDirectory(fileOrFolder);
        if (!whole && !Files.isRegularFile(fileOrFolder)) {
            throw new BadInput("there is no such file or folder; give the path of a DAG file, or of a folder of them");
        }
        try {
            DagFolder folder = whole
                    ? new DagFolder(fileOrFolder, null)
                    : new DagFolder(
                            fileOrFolder.resolveSibling(""),
                            fileOrFolder.getFileName().toString());
            folder.survey(environment);
            return folder;
        } catch (IOException e) {
            throw new BadInput("it cannot be read; check its permissions", e);
        }
    }

    private void survey(Map<String, String> environment) throws IOException {
        Path state = real(environment.getOrDefault("IDLEWIND_HOME", ".idlewind"));
        IgnoreRules rules =
                new IgnoreRules(List.of(), "regexp".equals(environment.get("AIRFLOW__CORE__DAG_IGNORE_FILE_SYNTAX")));
        Survey survey = loneFile == null
                ? new Survey(root, state, ENTRIES, BUNDLE_BYTES)
                : new Survey(root, state, NEIGHBOUR_ENTRIES, NEIGHBOUR_BYTES);
        crowded = isLoneJar() || (loneFile != null && isShared(environment)) || !survey.walk(rules);
        if (crowded && loneFile == null) {
            throw tooLarge();
        }
        if (!crowded) {
            paths.addAll(survey.files);
            leftOut.putAll(survey.leftOut);
        }
        partial = crowded || survey.ignoredAny;
        if (loneFile != null) {
            paths.add(loneFile);
            leftOut.remove(loneFile);
        }
    }

    /** Whether this is a place where people keep all sorts of things, which must not be uploaded with a DAG. */
    private boolean isShared(Map<String, String> environment) throws IOException {
        Path home = real(environment.getOrDefault("HOME", System.getProperty("user.home")));
        return home.startsWith(root)
                || Stream.of("Desktop", "Documents", "Downloads")
                        .map(home::resolve)
                        .anyMatch(root::equals)
                || root.equals(real("/tmp"))
                || root.equals(real(System.getProperty("java.io.tmpdir")));
    }

    private static Path real(String path) throws IOException {
        return Files.exists(Path.of(path)) ? Path.of(path).toRealPath() : Path.of(path);
    }

    private static BadInput tooLarge() {
        return new BadInput("the folder passes the limit of " + ENTRIES + " files or " + (BUNDLE_BYTES >> 20)
                + " MB for a bundle; give the DAGs a folder of their own, or list the rest in " + IgnoreRules.FILE);
    }

    public Path root() {
        return root;
    }

    /** The file that was asked for, unless the whole folder was. */
    public Optional<String> loneFile() {
        return Optional.ofNullable(loneFile);
    }

    /** Whether a jar was asked for. It lies among the rest of a build, which is not to be bundled. */
    public boolean isLoneJar() {
        return loneFile != null && loneFile.endsWith(".jar");
    }

    /** The files of the bundle, in order. */
    public NavigableSet<String> paths() {
        return Collections.unmodifiableNavigableSet(paths);
    }

    /** Why a file that a task may miss is not in the bundle, by its path. */
    public Map<String, String> leftOut() {
        return Collections.unmodifiableMap(leftOut);
    }

    /** Whether the folder holds too much else to be bundled whole. */
    public boolean isCrowded() {
        return crowded;
    }

    /** Whether files were passed over that are to be {@linkplain #include included} if a DAG names them. */
    public boolean isPartial() {
        return partial;
    }

    /** The path as the user would type it. */
    public String shown(String path) {
        return typed.resolve(path).normalize().toString();
    }

    /** The folder of a file: empty at the top, and otherwise ending in a slash. */
    public static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    /** A path that is relative to a folder, made relative to the top. It starts with {@code ..} if it lies outside. */
    public String resolve(String folder, String path) {
        try {
            return root.relativize(root.resolve(folder).resolve(path).normalize())
                    .toString()
                    .replace('\\', '/');
        } catch (InvalidPathException _) {
            return "..";
        }
    }

    /**
     * The file of the bundle that a path evidently means. One such as {@code /opt/airflow/dags/lib/x.py} was written
     * for another machine, so its longest tail that is here counts.
     *
     * @param folder that of the DAG file
     */
    public Optional<String> locate(String folder, String path) {
        return readings(folder, path).filter(paths::contains).findFirst();
    }

    /** As {@link #locate}, for a folder. The top is the empty path. */
    public Optional<String> locateFolder(String folder, String path) {
        return readings(folder, path)
                .filter(found -> !found.startsWith("..") && Files.isDirectory(root.resolve(found)))
                .findFirst();
    }

    Stream<String> readings(String folder, String path) {
        boolean foreign =
                path.startsWith("/") || path.startsWith("$") || path.startsWith("~") || path.startsWith("dags/");
        return IntStream.range(0, foreign ? path.length() : 1)
                .filter(at -> at == 0 || path.charAt(at - 1) == '/')
                .mapToObj(path::substring)
                .flatMap(tail -> Stream.of(resolve(folder, tail), resolve("", tail)));
    }

    /** Takes in a file that the survey passed over, if it may be bundled at all. Returns whether it is new. */
    public boolean include(String path) {
        Path file = root.resolve(path);
        try {
            return !paths.contains(path)
                    && Arrays.stream(path.split("/", -1)).noneMatch(Survey::isPrivate)
                    && Files.isRegularFile(file)
                    && Files.isReadable(file)
                    && file.toRealPath().startsWith(root)
                    && Files.size(file) <= (path.endsWith(".jar") ? BUNDLE_BYTES : FILE_BYTES)
                    && paths.add(path);
        } catch (IOException _) {
            return false;
        }
    }

    /** Adds a file that is not on the disk, such as a compiled class. */
    public void add(String path, byte[] content) {
        paths.add(path);
        contents.put(path, content);
    }

    /**
     * Reads a file, which need not be in the bundle. It stops just past the limit for one of its kind.
     *
     * @throws BadInput if it cannot be read
     */
    public byte[] read(String path) {
        return contents.computeIfAbsent(path, _ -> {
            try (InputStream in = Files.newInputStream(root.resolve(path))) {
                return in.readNBytes((path.endsWith(".jar") ? BUNDLE_BYTES : FILE_BYTES) + 1);
            } catch (IOException e) {
                throw new BadInput(shown(path) + " cannot be read; check that it exists, and its permissions", e);
            }
        });
    }

    /** A file's text, without a byte-order mark. */
    public String text(String path) {
        return CharMatcher.is('\uFEFF').trimLeadingFrom(new String(read(path), UTF_8));
    }

    /** Throws {@link BadInput} if the files pass the limit. */
    public Bundle bundle() {
        NavigableMap<String, byte[]> files = new TreeMap<>();
        long size = 0;
        for (String path : paths) {
            byte[] content = read(path);
            size += content.length;
            if (size > BUNDLE_BYTES) {
                throw tooLarge();
            }
            files.put(path, content);
        }
        return new Bundle(digestOf(paths), new Zip(files));
    }

    /** A digest of these files' names and contents. */
    public String digestOf(Collection<String> files) {
        Hasher all = Hashing.sha256().newHasher();
        for (String path : files) {
            HashCode content =
                    digests.computeIfAbsent(path, _ -> Hashing.sha256().hashBytes(read(path)));
            all.putBytes((path + '\0').getBytes(UTF_8)).putBytes(content.asBytes());
        }
        return all.hash().toString();
    }
}
