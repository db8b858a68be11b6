package io.idlewind.operators.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.idlewind.api.Code;
import io.idlewind.api.TaskFailure;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTextTest {
    private static final List<String> FRAGMENTS = List.of(
            "'", "''", "\\", "\\'", "\"", "`", "--", "-- ", "#", "/*", "*/", ";", "\n", "\r", "$$", "?", "%s", "%%",
            ":a", "{d ", ", 2", " OR 1=1", "é", "😀", "a", " ");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SQLITE   | SELECT 1
            POSTGRES | SELECT 1
            POSTGRES | SET standard_conforming_strings = off
            MARIADB  | SELECT 1
            MARIADB  | SET sql_mode = 'NO_BACKSLASH_ESCAPES'
            """)
    void theDatabaseReadsBackAnyValue(Server server, String setting) {
        List<String> templates = new ArrayList<>(
                List.of("SELECT '@', 'end'", "SELECT /* it's */ '@', -- it's\n'end'", "SELECT '@' AS \"a'b\", 'end';"));
        templates.addAll(
                switch (server) {
                    case POSTGRES ->
                        List.of("SELECT E'@', 'end'", "SELECT E''\n'@', $q$end$q$", "SELECT /* /* */ ' */ '@', 'end'");
                    case MARIADB -> List.of("SELECT # it's\n'@' AS `a'b`, 'end'", "SELECT _utf8mb4'@', 'end'");
                    case SQLITE -> List.of("SELECT '@' AS [a'b], 'end'");
                });
        Random random = new Random(7);
        try (Database database = new Database(server.connector(folder))) {
            database.call(() -> database.statement().execute(setting));
            for (int i = 0; i < 1000; i++) {
                String value = random.ints(random.nextInt(6), 0, FRAGMENTS.size())
                        .mapToObj(FRAGMENTS::get)
                        .collect(Collectors.joining());
                Code code = i % 5 == 0
                        ? Parameters.apply(Code.of("SELECT %(v)s, 'end'"), Map.of("v", value), database.dialect())
                        : code(templates.get(random.nextInt(templates.size())), value);
                Dialect dialect = database.dialectFor(code.text());
                String sql = SqlText.quote(code, dialect);

                assertThat(Statements.split(sql, dialect)).as(sql).hasSize(1);
                assertThat(database.call(() -> {
                            try (Statement statement = database.statement();
                                    ResultSet rows = statement.executeQuery(sql)) {
                                return new Rows(rows).upTo(2);
                            }
                        }))
                        .as(sql)
                        .containsExactly(List.of(value, "end"));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            POSTGRES | FROM @                 | sales.orders | FROM sales.orders
            POSTGRES | FROM t_@               | 2024_03      | FROM t_2024_03
            POSTGRES | IN (@)                 | 1, 2.5       | IN (1, 2.5)
            POSTGRES | SELECT 1-@             | -1           | SELECT 1- -1
            POSTGRES | FROM "@"               | a"b          | FROM "a""b"
            POSTGRES | DO $$ f('@') $$        | 2024-03-15   | DO $$ f('2024-03-15') $$
            MYSQL    | FROM `@`               | a`b          | FROM `a``b`
            ATHENA   | = '@'                  | it's         | = 'it''s'
            REDSHIFT | = '@'                  | a\\b         | = 'a\\\\b'
            """)
    void writesDataForItsPlace(Dialect dialect, String template, String value, String expected) {
        assertThat(SqlText.quote(code(template, value), dialect)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            POSTGRES | id = @                     | 1 OR 1=1
            MYSQL    | id = @                     | 1.or.1
            POSTGRES | 1 -@- 2                    | ~~
            POSTGRES | @'a\\'                     | E
            POSTGRES | /* *@ */                   | /
            POSTGRES | DO $$ f('@') $$            | it's
            POSTGRES | COPY t TO PROGRAM 'a @'    | ; b
            REDSHIFT | UNLOAD ('SELECT ''@''')    | it's
            MYSQL    | = 'a\\@'                   | ~' OR 1~
            MYSQL    | /*! '@' */                 | a b
            MYSQL    | SET sql_mode = ''; f('@')  | a\\
            SQLITE   | FROM [@]                   | a]
            ATHENA   | = '@'                      | a\\
            OTHER    | q'[it's]' = '@'            | it's
            """)
    void refusesDataThatCouldBeSyntax(Dialect dialect, String template, String value) {
        assertThatThrownBy(() -> SqlText.quote(code(template, value), dialect))
                .isInstanceOf(TaskFailure.class)
                .hasMessageContaining("| safe");
    }

    @Test
    void keepsTheBodyOfARoutineWhole() {
        String routine = "CREATE PROCEDURE p() BEGIN IF a THEN SELECT CASE WHEN b THEN ';' END; END IF; END";
        assertThat(Statements.split("BEGIN; " + routine + ";; COMMIT; -- done;", Dialect.MYSQL))
                .extracting(Statements.Statement::sql)
                .containsExactly("BEGIN", routine, "COMMIT");
    }

    private static Code code(String template, String value) {
        int hole = template.indexOf('@');
        return SqlText.join(template.substring(0, hole), Code.ofData(value), template.substring(hole + 1));
    }
}
