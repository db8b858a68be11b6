package io.idlewind.tests.examples;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual. */
record Page(Path file, String text) {
    static final Path ROOT = Cli.EXAMPLES.getParent();

    private static final Pattern FENCE = Pattern.compile("(?ms)^```(\\w*)(?: skip=(\\S+))?([^\n]*)\n(.*?)^```");

    /**
     * An example, fenced as {@code ```yaml} or {@code ```yaml skip=load,check}.
     *
     * @param skips what needs an outside service: the ids of a DAG's tasks, or parts of a script's lines
     * @param unread whatever else follows the language
     */
    record Block(String language, List<String> skips, String unread, String text) {}

    static List<Page> all() throws IOException {
        List<Page> pages = new ArrayList<>(List.of(of(ROOT.resolve("README.md"))));
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            for (Path file : docs.filter(each -> each.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                pages.add(of(file));
            }
        }
        return pages;
    }

    static Page of(Path file) throws IOException {
        return new Page(file, Files.readString(file));
    }

    List<Block> blocks() {
        return FENCE.matcher(text)
                .results()
                .map(fence -> new Block(
                        fence.group(1),
                        Splitter.on(',').omitEmptyStrings().splitToList(Objects.toString(fence.group(2), "")),
                        fence.group(3),
                        fence.group(4)))
                .toList();
    }

    List<Block> blocks(String... languages) {
        return blocks().stream()
                .filter(block -> List.of(languages).contains(block.language()))
                .toList();
    }

    /** The first group of each match. */
    List<String> find(Pattern pattern) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }
}
