package io.idlewind.tests.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.TaskState;
import io.idlewind.engine.dag.Deployer;
import io.idlewind.engine.dag.Trigger;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.load.DagLoader;
import io.idlewind.engine.load.Loaded;
import io.idlewind.engine.memory.MemoryRuntime;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.run.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plants secrets, has real tasks spill them in every way, and searches all that the engine stored or said. */
class LeakTest {
    private static final Instant NOW = Instant.parse("2026-07-01T00:00:00Z");

    /** Each has a plain middle that any encoding, and any cut, would leave readable. */
    private static final String MARK = "made-up-";

    private static final Map<String, String> ENVIRONMENT = Map.of(
            "AIRFLOW_VAR_SHOP_PASSWORD",
            "made-up-7431",
            "AIRFLOW_VAR_API_TOKEN",
            "a \"q\" é/" + MARK + "2&=\\",
            "AIRFLOW_VAR_SETTINGS",
            "{\"region\": \"eu\", \"nested\": {\"secret\": \"made-up-3333\"}}",
            "AIRFLOW_VAR_PRIVATE_KEY",
            "BEGIN\n" + MARK + "line-one\n" + MARK + "line-two\nEND",
            "AIRFLOW_CONN_DB",
            "postgres://etl:p%40ss%2F" + MARK + "4@127.0.0.1:1/shop?api_key=" + MARK + "5555",
            "DEPLOY_SECRET",
            "made-up-6666");

    private static final String DAG = """
            leaky:
              params: {key: $DEPLOY_SECRET}
              default_args: {do_xcom_push: false, on_failure_callback: spill.complain}
              on_failure_callback: spill.complain
              tasks:
                command:
                  operator: BashOperator
                  bash_command: echo used {{ var.value.shop_password }} $DEPLOY_SECRET {{ params.key }} {{ conn.db.password }}; exit 1
                split:
                  operator: BashOperator
                  bash_command: printf %s "${P:0:9}"; sleep 0.1; printf %s "${P:9}"
                  env: {P: '{{ var.value.shop_password }}'}
                  append_env: true
                encoded:
                  operator: BashOperator
                  bash_command: echo "$A $B"
                  env: {A: '{{ var.value.api_token | urlencode }}', B: '{{ var.value.api_token | tojson }}'}
                cut_short:
                  operator: PythonOperator
                  python_callable: spill.take
                  op_kwargs:
                    long: '{{ "x" * 1990 }}{{ var.value.shop_password }}'
                    map: {padding: '{{ "y" * 10000 }}', nested: {token: '{{ var.value.shop_password }}'}}
                python:
                  operator: PythonOperator
                  python_callable: spill.everything
                template:
                  operator: BashOperator
                  bash_command: echo {{ params[var.value.shop_password] }}
                database:
                  operator: SQLExecuteQueryOperator
                  conn_id: db
                  sql: select '{{ var.json.settings.nested.secret }}'
                label:
                  operator: BashOperator
                  map_index_template: '{{ var.value.shop_password }}'
                  expand: {bash_command: ['echo $DEPLOY_SECRET']}
            """;

    private static final String PYTHON = """
            import json
            from urllib.parse import quote, quote_plus
            from airflow.sdk import BaseHook, Variable

            def take(long, map):
                assert long.endswith("7431") and map["nested"]["token"].endswith("7431")

            def everything():
                db = BaseHook.get_connection("db")
                values = [Variable.get(name) for name in ("api_token", "settings", "private_key")] + [db.password, db.extra]
                for value in values:
                    print(value, repr(value), quote(value), quote_plus(value), json.dumps(value), flush=True)
                print(db.get_uri())
                raise RuntimeError(values)

            def complain(context):
                raise RuntimeError(Variable.get("shop_password"))
            """;

    @Test
    void secretsReachTheTaskAndNothingElse(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("dag.yaml"), DAG);
        Files.writeString(folder.resolve("spill.py"), PYTHON);
        Loaded loaded = new DagLoader(ENVIRONMENT, NOW).load(folder);
        assertThat(loaded.hasErrors()).as("%s", loaded.report()).isFalse();

        try (MemoryRuntime runtime = new MemoryRuntime(NOW, ENVIRONMENT)) {
            runtime.engine().deployer().deploy(loaded.deployment(), Deployer.Mode.RUN_ONLY);
            Run run = runtime.run(new Trigger("leaky", "leak", NOW, Map.of()));

            Inspector inspector = runtime.engine().inspector();
            assertThat(inspector.task(run, TaskRef.parse("cut_short")).state())
                    .as("the task got the real values")
                    .isEqualTo(TaskState.SUCCESS);
            assertThat(inspector.log(
                            inspector.task(run, TaskRef.parse("command")).attempt(), 0))
                    .contains("used *** *** *** ***");
            assertThat(inspector.task(run, TaskRef.parse("python")).attempt().reason())
                    .contains("RuntimeError", "***");
            assertThat(runtime.warnings()).isNotEmpty();
            assertThat(everythingIn(runtime))
                    .filteredOn(text -> text.contains(MARK))
                    .isEmpty();
        }
    }

    private static List<String> everythingIn(MemoryRuntime runtime) throws IOException {
        List<String> texts = new ArrayList<>(runtime.warnings());
        runtime.store().items().forEach(item -> texts.add(item.toString()));
        runtime.events().forEach(event -> texts.add(event.detail()));
        for (String key : runtime.blobs().keys()) {
            texts.add(new String(runtime.blobs().read(key), UTF_8));
            try (ZipInputStream zip =
                    new ZipInputStream(runtime.blobs().open(key).orElseThrow())) {
                while (zip.getNextEntry() != null) {
                    texts.add(new String(zip.readAllBytes(), UTF_8));
                }
            }
        }
        return texts;
    }
}
