package io.idlewind.engine.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.idlewind.engine.load.bundle.PythonSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class AirflowImportsTest {
    @Test
    void acceptsAllThatThePythonRuntimeStandsInFor() throws IOException {
        Path standIns = Path.of(
                System.getProperty("idlewind.root"),
                "functions/operators/src/main/resources/io/idlewind/operators/call/_idlewind/airflow.py");
        List<PythonSource.Import> offered = Pattern.compile("\"(airflow[\\w.]*)\": \"([\\w ]+)\"")
                .matcher(Files.readString(standIns))
                .results()
                .flatMap(home -> Splitter.on(' ')
                        .splitToStream(home.group(2))
                        .map(name -> new PythonSource.Import(home.group(1), name, 1, true)))
                .toList();

        assertThat(offered).hasSizeGreaterThan(20).allMatch(AirflowImports::resolves);
        assertThat(AirflowImports.resolves(new PythonSource.Import("airflow", "DAG", 1, true)))
                .isFalse();
    }
}
