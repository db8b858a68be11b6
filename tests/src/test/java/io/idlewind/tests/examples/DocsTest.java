package io.idlewind.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the product. */
class DocsTest {
    private static final Path ROOT = Cli.EXAMPLES.getParent();
    private static final Pattern YAML = Pattern.compile("(?s)```yaml\n(.*?)```");
    private static final Pattern COMMAND = Pattern.compile("(?m)(?:^|`|\\$ |^  )(?:\\./)?idlewind ([a-z][^`#|\n]*)");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)");

    @TempDir
    Path scratch;

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md")),
                            docs.filter(page -> page.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    @Test
    void theReadmesDagRuns() throws IOException {
        Path dag = Files.createDirectory(scratch.resolve("dags")).resolve("sales.yaml");
        Files.writeString(dag, found(YAML, ROOT.resolve("README.md")).get(0));
        assertThat(new Cli(scratch)
                        .call("run", dag, "--logical-date", "2026-03-15")
                        .resultOf("load"))
                .isEqualTo("\"loading orders-2026-03-15.csv\"");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsLinksCommandsAndOptionsExist(Path page) throws IOException {
        assertThat(found(LINK, page))
                .allSatisfy(link -> assertThat(page.resolveSibling(link)).exists());
        for (String line : found(COMMAND, page)) {
            List<String> words = Splitter.on(' ').omitEmptyStrings().splitToList(line);
            boolean grouped = List.of("pools", "variables", "connections").contains(words.get(0)) && words.size() > 1;
            Cli.Result help = new Cli(scratch)
                    .call(Stream.concat(words.stream().limit(grouped ? 2 : 1), Stream.of("--help"))
                            .toArray());
            assertThat(help.status()).as(line).isZero();
            assertThat(words)
                    .filteredOn(word -> word.matches("--[a-z-]+"))
                    .allSatisfy(option -> assertThat(help.out()).as(line).contains(option));
        }
    }

    private static List<String> found(Pattern pattern, Path page) throws IOException {
        return pattern.matcher(Files.readString(page))
                .results()
                .map((MatchResult match) -> match.group(1))
                .toList();
    }
}
