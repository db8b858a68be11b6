package io.idlewind.operators.core;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A pattern as Python's {@code glob} reads it. Unlike Java's, it has no braces, and wildcards pass over dot files. */
record Glob(String pattern, boolean recursive) {
    /** The first match that passes the test. */
    Optional<Path> first(Path base, Predicate<Path> test) {
        List<String> names = Splitter.on('/').omitEmptyStrings().splitToList(pattern);
        return first(
                pattern.startsWith("/") ? base.getRoot() : base,
                names,
                pattern.endsWith("/") ? test.and(Files::isDirectory) : test);
    }

    private Optional<Path> first(Path at, List<String> names, Predicate<Path> test) {
        if (names.isEmpty()) {
            return Optional.of(at).filter(test);
        }
        String name = names.getFirst();
        List<String> rest = names.subList(1, names.size());
        if (Wildcard.prefix(name).equals(name)) {
            return first(at.resolve(name), rest, test);
        }
        boolean anyDepth = recursive && name.equals("**");
        Predicate<String> wanted = Wildcard.matcher(name).and(entry -> name.startsWith(".") || !entry.startsWith("."));
        Optional<Path> here = anyDepth && Files.isDirectory(at) ? first(at, rest, test) : Optional.empty();
        return here.or(() -> entries(at).stream()
                .filter(entry -> wanted.test(entry.getFileName().toString()))
                .filter(entry -> !anyDepth || !leadsBack(entry))
                .flatMap(entry -> first(entry, anyDepth ? names : rest, test).stream())
                .findFirst());
    }

    /** Whether this is a link to a folder that the path has already passed through. */
    private static boolean leadsBack(Path entry) {
        if (!Files.isSymbolicLink(entry)) {
            return false;
        }
        try {
            for (Path above = entry.getParent(); above != null; above = above.getParent()) {
                if (Files.isSameFile(above, entry)) {
                    return true;
                }
            }
            return false;
        } catch (IOException broken) {
            return true;
        }
    }

    /** What a folder holds; nothing if it is no folder, has just gone or may not be read. */
    static List<Path> entries(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (NoSuchFileException | AccessDeniedException _) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
