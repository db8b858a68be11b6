package io.idlewind.engine.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.api.Connection;
import io.idlewind.engine.common.BadInput;
import java.net.URLEncoder;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionsTest {
    @Test
    void readsAUri() {
        assertThat(Connections.parse(
                        "db", "postgresql://me%40x:p@s+s%2F%zz@DB.Example:5432/sales?sslmode=require&a=b+c&e"))
                .isEqualTo(new Connection(
                        "db",
                        "postgres",
                        "db.example",
                        5432,
                        "sales",
                        "me@x",
                        "p@s+s/%zz",
                        Map.of("sslmode", "require", "a", "b c", "e", "")));
    }

    @Test
    void readsEveryKindOfHost() {
        assertThat(Connections.parse("c", "http://https://u:p@example.com:8443").host())
                .isEqualTo("https://example.com");
        assertThat(Connections.parse("c", "http://https%3A%2F%2Fexample.com%2FV1")
                        .host())
                .isEqualTo("https://example.com/V1");
        assertThat(Connections.parse("c", "mysql://[::1]:3306/x").host()).isEqualTo("::1");
        assertThat(Connections.parse("c", "google-cloud-platform://"))
                .isEqualTo(new Connection("c", "google_cloud_platform", null, null, null, null, null, Map.of()));
    }

    @Test
    void readsNestedExtrasFromAUri() {
        assertThat(Connections.parse("c", "aws://?__extra__=" + encode("{\"a\": {\"b\": 1}}"))
                        .extra())
                .isEqualTo(Map.of("a", Map.of("b", 1)));
    }

    @Test
    void readsJsonWithItsExtraAsAnObjectOrAsText() {
        Connection expected = new Connection("c", "mysql", "h", 3306, null, "u", "p", Map.of("a", true));
        assertThat(Connections.parse("c", """
                \uFEFF{"conn_type": "mysql", "host": "h", "port": "3306", "login": "u", "password": "p",
                 "description": "d", "extra": "{\\"a\\": true}"}\r
                """)).isEqualTo(expected);
        assertThat(Connections.parse("c", """
                {"engine": "mysql", "host": "h", "port": 3306, "username": "u", "password": "p", "extra": {"a": true}}
                """)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hunter2",
                "postgres://u:hunter2/x@h/db",
                "postgres://u:12/hunter2@h/db",
                "postgres://u:12?hunter2@h/db",
                "postgres://u:12#hunter2@h/db",
                "postgres://u:hunter2",
                "postgres://h?__extra__=hunter2",
                "{\"password\": hunter2}",
                "{\"hunter2\": 1}",
                "{\"port\": \"hunter2\"}",
                "{\"extra\": [\"hunter2\"]}",
                "{\"uri\": \"a://u:hunter2@h\", \"host\": \"h\"}"
            })
    void refusesWithoutRepeatingTheText(String text) {
        assertThatThrownBy(() -> Connections.parse("db", text))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("connection 'db'")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void findsSecretsAtAnyDepth() {
        Connection connection = Connections.parse("c", """
                {"login": "me", "password": "a b", "extra": {"region": "r", "X-Api-Key": "k", "use_token": true,
                 "deep": [{"keyfile_dict": {"id": 12345, "pem": ["x", ""]}, "name": "n"}]}}
                """);
        assertThat(Connections.secretsOf(connection)).containsExactly("a b", "a%20b", "k", "12345", "x");
    }

    @Property(seed = "4", tries = 500)
    void anyEncodedFieldsComeBackFromBothForms(
            @ForAll("texts") String login, @ForAll("texts") String password, @ForAll("texts") String other) {
        Connection expected = new Connection("c", "t", "h", 1, other, login, password, Map.of("k", other));
        String uri = "t://" + encode(login) + ":" + encode(password) + "@h:1/" + encode(other) + "?k=" + encode(other);

        assertThat(Connections.parse("c", uri)).isEqualTo(expected);
        assertThat(Connections.parse("c", Connections.toJson(expected))).isEqualTo(expected);
    }

    @Property(seed = "4", tries = 2000)
    void anyTextIsReadOrRefusedWithoutALeak(@ForAll("texts") String before, @ForAll("texts") String after) {
        try {
            Connection read = Connections.parse("c", "t://u:" + before + "hunter2" + after + "@h/db");
            assertThat(Connections.parse("c", Connections.toJson(read))).isEqualTo(read);
        } catch (BadInput e) {
            assertThat(e).hasMessageNotContaining("hunter2").hasNoCause();
        }
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.strings()
                .withChars(":/?#@[]%&=+ \n\\\"'{}aF12é")
                .ofMinLength(1)
                .ofMaxLength(8);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
