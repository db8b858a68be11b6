package io.idlewind.tests.contract;

import static io.idlewind.engine.port.Secrets.Kind.CONNECTION;
import static io.idlewind.engine.port.Secrets.Kind.VARIABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.port.Secrets;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every {@link Secrets} must do. */
public abstract class SecretsContract {
    private Secrets secrets;

    /** Called before each test, for a new and empty set. */
    protected abstract Secrets secrets();

    @BeforeEach
    void openSecrets() {
        secrets = secrets();
    }

    @Test
    void aChangeIsSeenAtOnceByWhoeverMadeIt() {
        assertThat(secrets.get(VARIABLE, "a")).isEmpty();
        secrets.put(VARIABLE, "a", "one");
        assertThat(secrets.get(VARIABLE, "a")).contains("one");
        secrets.put(VARIABLE, "a", " two\nlines, é 🌬 \"' ");
        assertThat(secrets.get(VARIABLE, "a")).contains(" two\nlines, é 🌬 \"' ");
    }

    @Test
    void keepsKindsAndLetterCasesApart() {
        secrets.put(VARIABLE, "db", "lower");
        secrets.put(VARIABLE, "DB", "upper");
        secrets.put(CONNECTION, "db", "{\"conn_type\": \"postgres\", \"host\": \"db\"}");

        assertThat(secrets.get(VARIABLE, "db")).contains("lower");
        assertThat(secrets.get(CONNECTION, "db")).contains("{\"conn_type\": \"postgres\", \"host\": \"db\"}");
        assertThat(secrets.get(CONNECTION, "DB")).isEmpty();
        assertThat(secrets.names(CONNECTION)).containsExactly("db");
    }

    @Test
    void listsEveryNameInOrder() {
        List<String> names =
                IntStream.range(10, 23).mapToObj(i -> "team/a-b.c_" + i).toList();
        names.reversed().forEach(name -> secrets.put(VARIABLE, name, "x"));

        assertThat(secrets.names(VARIABLE)).isEqualTo(names);
        assertThat(secrets.names(CONNECTION)).isEmpty();
    }

    @Test
    void aDeletedNameCanBeUsedAgain() {
        secrets.put(VARIABLE, "a", "old");

        assertThat(secrets.delete(VARIABLE, "a")).isTrue();
        assertThat(secrets.delete(VARIABLE, "a")).isFalse();
        assertThat(secrets.get(VARIABLE, "a")).isEmpty();
        assertThat(secrets.names(VARIABLE)).isEmpty();

        secrets.put(VARIABLE, "a", "new");
        assertThat(secrets.get(VARIABLE, "a")).contains("new");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a:1", "a ", "../connections/a", "/a", "", "é"})
    void anOddNameFindsNothingElse(String name) {
        secrets.put(VARIABLE, "a", "variable");
        secrets.put(CONNECTION, "a", "http://example.com");

        assertThat(secrets.get(VARIABLE, name)).isEmpty();
        assertThat(secrets.delete(VARIABLE, name)).isFalse();
    }
}
