package io.idlewind.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.load.reference.DagSchema;
import io.idlewind.engine.load.reference.OperatorReference;
import io.idlewind.engine.operator.Libraries;
import java.io.IOException;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ReferenceTest {
    private final Libraries libraries = Libraries.seenBy(LoaderFixture.SAMPLES);

    @Test
    void describesEachArgumentFromItsDeclaration() {
        assertThat(OperatorReference.markdown(libraries))
                .contains(
                        "## BashOperator\n\nRuns a command.",
                        "| `bash_command` | text, templated | required | The command \\| script. It may name a `.sh` file. |",
                        "| `format` | `csv`, `json`, templated | `csv` |",
                        "Also written `DummyOperator`.");
    }

    @Test
    void theSchemaGivesEachOperatorItsOwnKeys() throws IOException {
        JsonNode schema = Json.VALUES.readTree(DagSchema.json(libraries));
        JsonNode sensor = schema.at("/definitions/task/allOf")
                .valueStream()
                .filter(rule -> Pattern.compile(
                                rule.at("/if/properties/operator/pattern").asText())
                        .matcher("a.b.PythonSensor")
                        .find())
                .findFirst()
                .orElseThrow();

        assertThat(sensor.at("/then/propertyNames/anyOf/1/enum"))
                .map(JsonNode::asText)
                .contains("poke_interval", "python_callable_file")
                .doesNotContain("bash_command");
        assertThat(schema.findValuesAsText("$ref"))
                .isNotEmpty()
                .allMatch(reference -> schema.at(reference.substring(1)).isObject());
    }
}
