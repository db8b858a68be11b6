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
import org.junit.jupiter.api.io.TempDir;

class AirflowImportsTest extends LoaderFixture {
    @Test
    void acceptsAProvidersHookOnlyWhereAirflowIsInstalled(@TempDir Path packages) throws IOException {
        write("jobs.py", "from airflow.providers.postgres.hooks.postgres import PostgresHook\ndef load(): pass\n");
        write("dag.yaml", "etl: {tasks: {a: {operator: PythonOperator, python_callable: jobs.load}}}");
        Path module = Files.createDirectory(packages.resolve("airflow")).resolve("__init__.py");
        Files.writeString(module, "raise SystemExit('validation must not import Airflow')");

        environment.put("PYTHONPATH", packages.toString());
        assertThat(load(folder).problems()).singleElement().matches(problem -> !problem.isError());

        environment.put("IDLEWIND_PYTHON", packages.resolve("no-python").toString());
        assertThat(load(folder).problems()).singleElement().matches(Problem::isError);
    }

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
