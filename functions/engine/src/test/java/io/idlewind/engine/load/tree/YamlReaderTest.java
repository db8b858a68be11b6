package io.idlewind.engine.load.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.engine.common.Limits;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlReaderTest {
    private static Node read(String yaml) {
        return YamlReader.read("f.yaml", yaml.getBytes(UTF_8), Map.of(), _ -> {})
                .getFirst();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            yes                       | Boolean true
            Off                       | Boolean false
            y                         | String y
            None                      | String None
            010                       | Integer 8
            08                        | String 08
            -0x1F                     | Integer -31
            1_000                     | Integer 1000
            1:30                      | Integer 90
            3000000000                | Long 3000000000
            1e3                       | String 1e3
            1.0e+3                    | Double 1000.0
            '010'                     | String 010
            !!str 010                 | String 010
            2024-03-15                | LocalDate 2024-03-15
            2024-3-15                 | String 2024-3-15
            2024-03-15 06:30:00 +9    | OffsetDateTime 2024-03-15T06:30+09:00
            !join [a, 1]              | String a1
            """)
    void readsAScalarAsPyYamlDoes(String written, String expected) {
        Object value = read("k: " + written).get("k").scalar();

        assertThat(value.getClass().getSimpleName() + " " + value).isEqualTo(expected);
    }

    @Test
    void ownKeysBeatMergedOnesAndKeepTheirLines() {
        Node merged = read("a: &a {x: 1, y: 1}\r\nb: &b {y: 2, z: 2}\rc: {x: 3, <<: [*a, *b]}")
                .get("c");

        assertThat(merged.map().values())
                .map(node -> node.key() + "=" + node.text() + "@" + node.line())
                .containsExactlyInAnyOrder("x=3@3", "y=1@1", "z=2@2");
    }

    @Test
    void refusesAnAliasBomb() {
        String bomb = IntStream.range(1, 40)
                .mapToObj(i -> "a" + i + ": &a" + i + " [" + ("*a" + (i - 1) + ",").repeat(9) + "]\n")
                .collect(Collectors.joining("", "a0: &a0 x\n", ""));

        assertThatThrownBy(() -> read(bomb)).hasMessageContaining("the limit of 16 MB");
        assertThatThrownBy(() -> read("a: &a [*a]")).hasMessageContaining("has no anchor that ends before it");
    }

    @Test
    void countsNestingThroughAliases() {
        String sixty = "[".repeat(60) + "%s" + "]".repeat(60);

        assertThat(read("[".repeat(100) + "x" + "]".repeat(100)).isList()).isTrue();
        assertThatThrownBy(() -> read("[".repeat(100_000))).hasMessageContaining("100 levels");
        assertThatThrownBy(() -> read("a: &a " + sixty.formatted("x") + "\nb: " + sixty.formatted("*a")))
                .hasMessageContaining("100 levels");
    }

    @Test
    void readsOneLineUpToTheLimit() {
        int length = Limits.DEFINITION_BYTES - 3;

        assertThat(read("k: " + "x".repeat(length)).get("k").text().length()).isEqualTo(length);
        assertThatThrownBy(() -> read("k: " + "x".repeat(length + 1))).hasMessageContaining("the limit of 16 MB");
    }

    @Test
    void aSyntaxErrorDoesNotQuoteTheFile() {
        assertThatThrownBy(() -> read("password: made-up-7431: x"))
                .hasMessageContaining("not valid YAML")
                .hasMessageNotContaining("7431");
        assertThatThrownBy(() -> read("a: b\nc: \u0001"))
                .isInstanceOfSatisfying(
                        Fault.class, fault -> assertThat(fault.line()).isEqualTo(2));
    }
}
