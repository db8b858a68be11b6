package io.idlewind.engine.definition;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.engine.common.Json;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParamsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"type": "integer"}                      | 2.0          | 2.5          | must be of type integer
            {"type": ["string", "null"]}             | null         | true         | must be of type string or null
            {"enum": [1, "a"]}                       | 1.0          | "b"          | must be one of [1, a]
            {"minimum": 1}                           | 1            | 0.5          | must be at least 1
            {"exclusiveMaximum": 1}                  | 0.5          | 1            | must be below 1
            {"multipleOf": 0.1}                      | 0.3          | 0.35         | must be a multiple of 0.1
            {"maxLength": 1}                         | "😀"         | "ab"         | must have a length of at most 1
            {"pattern": "^a"}                        | "ab"         | "ba"         | must match ^a
            {"format": "date"}                       | "2024-02-29" | "2023-02-29" | must be in the format date
            {"items": {"type": "string"}}            | ["a"]        | ["a", 1]     | p[1] must be of type string
            {"required": ["k"]}                      | {"k": 1}     | {}           | must have the key k
            {"additionalProperties": false}          | {}           | {"k": 1}     | must not have the key k
            {"anyOf": [{"const": 1}, {"const": 2}]}  | 2            | 3            | must fit one of
            """)
    void holdsConfToEachKeyword(String schema, String good, String bad, String fault) throws IOException {
        Map<String, Param> params = Map.of("p", new Param(null, false, null, map(schema)));

        assertThat(Params.check(params, map("{\"p\": " + good + ", \"other\": 1}")))
                .isEmpty();
        assertThat(Params.check(params, map("{\"p\": " + bad + "}")))
                .singleElement()
                .asString()
                .contains(fault);
    }

    @Test
    void asksForAParamWithNoDefault() {
        assertThat(Params.check(Map.of("p", new Param(null, true, null, Map.of())), Map.of()))
                .containsExactly("param p has no default; give it in the run's conf");
    }

    private static Map<String, Object> map(String json) throws IOException {
        return Json.VALUES.readerForMapOf(Object.class).readValue(json);
    }
}
