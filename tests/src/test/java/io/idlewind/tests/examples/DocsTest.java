package io.idlewind.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.idlewind.engine.common.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual to the product. Every example runs, except for what its fence names in {@code skip=}. */
class DocsTest {
    private static final String PAGES = "io.idlewind.tests.examples.Page#all";
    private static final Pattern COMMAND = Pattern.compile("(?m)(?:^|`|^  )(?:\\./)?idlewind ([a-z][^`#|\n]*)");
    private static final Pattern COMMAND_ROW = Pattern.compile("(?m)^\\| `([a-z].*)");
    private static final Pattern OPTION = Pattern.compile("--[a-z][a-z-]*");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)]+)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    @TempDir
    Path project;

    @ParameterizedTest
    @MethodSource(PAGES)
    @Timeout(180)
    void itsExamplesRun(Page page) throws Exception {
        assertThat(page.blocks()).allSatisfy(block -> {
            assertThat(block.language()).isIn("yaml", "python", "java", "sh", "json", "text");
            assertThat(block.unread()).isEmpty();
        });
        for (Page.Block block : page.blocks("json")) {
            assertThat(Json.read(block.text(), JsonNode.class)).isNotEmpty();
        }
        PageDags dags = new PageDags(page, project);
        dags.run();
        dags.runTests();
        try (PageShell shell = new PageShell(project)) {
            for (Page.Block script : page.blocks("sh")) {
                shell.run(script);
            }
        }
    }

    /** This covers the commands in sentences, and those that are skipped. */
    @ParameterizedTest
    @MethodSource(PAGES)
    void itsCommandsAndOptionsExist(Page page) {
        for (String line : page.find(COMMAND)) {
            List<String> words = Splitter.on(' ').omitEmptyStrings().splitToList(line);
            boolean grouped = List.of("pools", "variables", "connections").contains(words.getFirst());
            assertHasOptions(words.stream().limit(grouped ? 2 : 1), line);
        }
    }

    @Test
    void theTableOfCommandsHasOnlyTheirOptions() throws IOException {
        Page page = Page.of(Page.ROOT.resolve("docs/cli.md"));
        String table = page.text().replaceAll("(?s).*\n## Commands\n(.*?)\n## .*", "$1");
        assertThat(new Page(page.file(), table).find(COMMAND_ROW))
                .filteredOn(row -> !row.startsWith("variables"))
                .isNotEmpty()
                .allSatisfy(row -> assertHasOptions(Stream.of(row.replaceAll("\\W.*", "")), row));
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void itsLinksLeadSomewhere(Page page) throws IOException {
        for (String link : page.find(LINK)) {
            List<String> parts = Splitter.on('#').splitToList(link);
            Path target = parts.get(0).isEmpty() ? page.file() : page.file().resolveSibling(parts.get(0));
            assertThat(target).exists();
            if (parts.size() > 1) {
                assertThat(Page.of(target).find(HEADING))
                        .map(DocsTest::anchorOf)
                        .contains(parts.get(1));
            }
        }
    }

    private void assertHasOptions(Stream<String> command, String text) {
        Cli.Result help = new Cli(project)
                .call(Stream.concat(command, Stream.of("--help")).toArray());
        assertThat(help.status()).as(text).isZero();
        assertThat(optionsIn(help.out())).as(text).containsAll(optionsIn(text));
    }

    private static List<String> optionsIn(String text) {
        return OPTION.matcher(text).results().map(match -> match.group()).toList();
    }

    private static String anchorOf(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }
}
