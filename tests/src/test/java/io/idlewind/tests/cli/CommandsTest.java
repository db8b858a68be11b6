package io.idlewind.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import io.idlewind.cli.command.Commands;
import io.idlewind.cli.command.Session;
import io.idlewind.cli.terminal.Terminal;
import io.idlewind.engine.common.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The commands on a real embedded home. */
@Timeout(180)
class CommandsTest {
    private static final String DAILY = """
            daily:
              schedule: "@daily"
              start_date: 2024-01-01
              end_date: 2024-01-03
              catchup: true
              tasks:
                only: {operator: EmptyOperator}
            """;

    @TempDir
    Path folder;

    private Path dags;
    private final Map<String, String> environment = new HashMap<>(System.getenv());

    @BeforeEach
    void makeFolders() throws IOException {
        dags = Files.createDirectory(folder.resolve("dags"));
        environment.put("IDLEWIND_HOME", folder.resolve("home").toString());
        environment.put("TMPDIR", folder.toString());
    }

    @Test
    void theQuickstartWritesItsReport() throws IOException {
        Result run = cli(
                        "run",
                        Path.of(System.getProperty("idlewind.root"), "examples/quickstart.yaml")
                                .toString(),
                        "--json")
                .expect(0);

        assertThat(Files.readString(Path.of(run.at("/tasks/report/xcom/return_value"))))
                .contains("north 229.00", "south 258.50", "west 188.00", "12 orders, against a target of 600.00");
    }

    @Test
    void aFailedRunEndsWithItsCauseAndPassesAfterAClear() throws IOException {
        Path flag = folder.resolve("flag");
        String file = write("etl", "printf 'no \\033]0;title\\007 flag\\n'; test -e " + flag);

        Result failed = cli("run", file, "-r", "one").expect(1);
        assertThat(failed.out())
                .contains("first failed", "| no \\u001b]0;title\\u0007 flag", "idlewind logs etl one first")
                .doesNotContain("\033");
        assertThat(cli("clear", "etl", "one", "--failed", "--dry-run").expect(0).out())
                .contains("Would clear in one: first, second");
        cli("status", "etl", "latest").expect(1);
        assertThat(cli("why", "etl").expect(0).out())
                .contains("Its latest run, one, failed at first.", "idlewind why etl one");

        Files.createFile(flag);
        assertThat(cli("clear", "etl", "one", "--failed", "--wait", "--json")
                        .expect(0)
                        .at("/tasks/first/try_number"))
                .isEqualTo("2");
        assertThat(cli("why", "etl").expect(0).out()).doesNotContain("latest run");
        assertThat(cli("logs", "etl", "one", "first", "--try", "1").expect(0).out())
                .contains("flag");
        assertThat(cli("logs", "etl", "one", "first", "--try", "3").expect(2).err())
                .contains("it has had 2");
    }

    @Test
    void controlCharactersAreSpelledOutAndColoursDropped() {
        assertThat(Terminal.harmless("a\r\nb\rc\t\033[1;31mé\033[0m\007\u009b\u202e\u2066z"))
                .isEqualTo("a\nb\nc\té\\u0007\\u009b\\u202e\\u2066z");
    }

    @Test
    void aClearWarnsThatAFixNeedsNewest() throws IOException {
        cli("deploy", write("etl", "false")).expect(0);
        assertThat(cli("trigger", "etl", "-r", "one", "--wait").expect(1).out())
                .contains("idlewind clear etl one --failed --wait --newest");
        assertThat(cli("clear", "etl", "one", "--dry-run").err()).doesNotContain("--newest");

        cli("deploy", write("etl", "true")).expect(0);

        assertThat(cli("clear", "etl", "one", "--failed", "--wait").expect(1).err())
                .contains("the deployed one differs");
        cli("clear", "etl", "one", "--failed", "--wait", "--newest").expect(0);
    }

    @Test
    void aCommandSaysWhenItFindsNoStore() {
        assertThat(cli("dags").expect(0).err()).contains("Starting an empty store in " + folder.resolve("home"));
        assertThat(cli("dags").expect(0).err()).isEmpty();
    }

    @Test
    void statusNamesMappedInstances() throws IOException {
        Path file = Files.writeString(dags.resolve("etl.yaml"), """
                etl:
                  tasks:
                    say:
                      operator: BashOperator
                      expand: {bash_command: [echo north, echo south]}
                      map_index_template: "{{ task.bash_command[5:] }}"
                """);
        cli("run", file.toString(), "-r", "one").expect(0);

        assertThat(cli("status", "etl", "one").out()).contains("say[0] (north)", "say[1] (south)");
        assertThat(cli("status", "etl", "one", "--json").at("/tasks/say[1]/label"))
                .isEqualTo("south");
    }

    @Test
    void markingAFailureLetsTheRunGoOn() throws IOException {
        String file = write("etl", "false");
        cli("run", file, "-r", "one").expect(1);

        cli("mark", "etl", "one", "first", "--state", "success").expect(0);

        assertThat(cli("run", file, "-r", "one", "--json").expect(0).at("/tasks/second/state"))
                .isEqualTo("success");
    }

    @Test
    void oneIdIsOneRunAndItsSecretsAreMasked() throws IOException {
        String file = write("etl", "true");
        String conf = "{\"api_key\": \"hunter2\"}";
        cli("run", file, "-r", "one", "-c", conf).expect(0);

        Result again = cli("run", file, "-r", "one", "-c", conf, "--json").expect(0);

        assertThat(again.at("/tasks/first/try_number")).isEqualTo("1");
        assertThat(again.out() + cli("status", "etl", "one").out())
                .contains("api_key")
                .doesNotContain("hunter2");
        assertThat(cli("run", file, "-r", "one", "-c", "{}").expect(2).err()).contains("exists with another");
    }

    @Test
    void runLeavesOtherRunsAndSchedulesAlone() throws IOException {
        String file = write("etl", "true");
        Files.writeString(dags.resolve("daily.yaml"), DAILY);
        cli("deploy", dags.toString(), "--yes").expect(0);
        assertThat(cli("trigger", "etl", "-r", "other").expect(0).err()).contains("No scheduler is running");

        cli("run", file).expect(0);

        assertThat(cli("status", "etl", "other", "--json").at("/tasks/first/try_number"))
                .isEqualTo("0");
        assertThat(cli("runs", "daily", "--json").json()).isEmpty();
    }

    @Test
    void deployAsksBeforeStartingPastSlotsAndPrunesOnRequest() throws IOException {
        Path daily = Files.writeString(dags.resolve("daily.yaml"), DAILY);
        write("etl", "true");

        assertThat(cli("deploy", dags.toString()).expect(2).out()).contains("starts 3 runs for past slots");
        cli("deploy", dags.toString(), "--dry-run").expect(0);
        assertThat(cli("dags", "--json").json()).isEmpty();

        cli("deploy", dags.toString(), "--from-now").expect(0);
        Files.delete(daily);
        assertThat(cli("deploy", dags.toString()).expect(0).out()).contains("daily: deployed, but not in this folder");
        cli("deploy", dags.toString(), "--prune").expect(0);
        cli("pause", "etl").expect(0);
        assertThat(cli("dags", "--json").json().findValuesAsText("state")).containsExactly("undeployed", "paused");
    }

    @Test
    void anyFaultDeploysNothing() throws IOException {
        write("etl", "true");
        Files.writeString(dags.resolve("bad.yaml"), "bad:\n  tasks:\n    t: {operator: NoSuchOperator}\n");
        Files.writeString(
                dags.resolve("pooled.yaml"), "pooled:\n  tasks:\n    t: {operator: EmptyOperator, pool: db}\n");

        assertThat(cli("deploy", dags.toString()).expect(2).err()).contains("bad.yaml:3: ", "pooled.yaml:3: ");
        assertThat(cli("dags", "--json").json()).isEmpty();

        cli("run", dags.toString(), "--dag", "etl").expect(0);
        assertThat(cli("validate", dags.resolve("pooled.yaml").toString())
                        .expect(0)
                        .out())
                .containsPattern("Pools that must exist .*: db");
        cli("pools", "set", "db", "2").expect(0);
        cli("deploy", dags.resolve("pooled.yaml").toString()).expect(0);
        assertThat(cli("pools", "delete", "db").expect(2).err()).contains("pooled");
    }

    @Test
    void aBackfillRunsEachSlotOnceUnlessAskedToRerun() throws IOException {
        Files.writeString(dags.resolve("daily.yaml"), DAILY);
        cli("deploy", dags.toString(), "--from-now").expect(0);

        assertThat(cli("backfill", "daily", "--from=2023-12-01", "--to=2023-12-05", "--json")
                        .expect(0)
                        .at("/succeeded"))
                .isEqualTo("5");
        assertThat(cli("backfill", "daily", "--from=2023-12-05", "--to=2023-12-06", "--dry-run", "--json")
                        .json()
                        .findValuesAsText("action"))
                .containsExactly("keep", "run");
        assertThat(cli("backfill", "daily", "--from=2023-12-05", "--to=2023-12-06", "--rerun=all", "--json")
                        .expect(0)
                        .at("/succeeded"))
                .isEqualTo("2");
        assertThat(cli("runs", "daily", "--from=2023-12-02", "--json").json()).hasSize(5);
        cli("clear", "daily", "--from=2023-12-05").expect(2);
        assertThat(cli("clear", "daily", "--from=2023-12-05", "--yes", "--json")
                        .expect(0)
                        .json()
                        .get("runs"))
                .hasSize(2);
    }

    @Test
    void aCancelledBackfillFailsItsOpenRunsAndStartsNoMore() throws Exception {
        Files.writeString(
                dags.resolve("daily.yaml"), DAILY.replace("EmptyOperator", "BashOperator, bash_command: sleep 600"));
        cli("deploy", dags.toString(), "--from-now").expect(0);
        FutureTask<Result> following = new FutureTask<>(
                () -> cli("backfill", "daily", "--from=2023-12-01", "--to=2023-12-09", "--concurrency=2"));
        new Thread(following).start();
        Patience.until(
                "two are under way",
                () -> cli("backfill", "daily", "--list", "--json")
                        .at("/0/running")
                        .equals("2"));

        String id = cli("backfill", "daily", "--list", "--json").at("/0/backfill_id");
        cli("backfill", "daily", "--cancel", "other").expect(2);
        cli("backfill", "daily", "--cancel", id).expect(0);

        following.get().expect(1);
        assertThat(cli("runs", "daily", "--json").json().findValuesAsText("run_state"))
                .containsExactly("failed", "failed");
    }

    @Test
    void connectionsTakeAirflowsOptions() {
        cli("connections", "add", "a", "--conn-uri", "postgres://etl:hunter2@db:5432/shop", "--conn-description=Shop")
                .expect(0);
        cli("connections", "add", "b", "--conn-json", "{\"conn_type\": \"http\"}")
                .expect(0);
        cli(("connections add c --conn-type postgres --conn-host db --conn-port 5432 --conn-schema shop"
                                + " --conn-login etl --conn-password hunter2 --conn-extra {}")
                        .split(" ", -1))
                .expect(0);
        cli("connections", "add", "d", "--conn-uri", "http://a", "--conn-port", "1")
                .expect(2);
        cli("connections", "add", "d", "--conn-host", "a").expect(2);

        assertThat(cli("connections", "get", "c", "--show").out())
                .contains("hunter2")
                .isEqualTo(cli("connections", "get", "a", "--show").out());
        assertThat(cli("connections", "list").expect(0).out().lines())
                .containsExactly("NAME  TYPE", "a     postgres", "b     http", "c     postgres");
    }

    @Test
    void serveSeesOtherCommandsAndChangedFiles() throws Exception {
        write("etl", "echo started; sleep 600");
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(InputStream.nullInputStream(), printed, printed, "", Map.of());
        Thread serve = new Thread(() -> Commands.execute(new Session(terminal, environment), "serve", dags.toString()));
        serve.start();
        try {
            Patience.until(
                    "it is deployed", () -> cli("trigger", "etl", "-r", "long").status() == 0);
            Patience.until(
                    "its log is live",
                    () -> cli("logs", "etl", "long", "first").out().contains("\nstarted"));
            Patience.until("it says so", () -> printed.toString(UTF_8).contains("running  etl long"));
            assertThat(cli("cancel", "etl", "long", "--json").expect(0).at("/run_state"))
                    .isEqualTo("failed");

            write("etl", "echo second version");
            Files.writeString(dags.resolve("daily.yaml"), DAILY);
            Patience.until(
                    "it has caught up",
                    () -> cli("runs", "daily", "--state=success", "--json")
                                    .json()
                                    .findValues("run_id")
                                    .size()
                            == 3);
            Files.writeString(dags.resolve("etl.yaml"), "etl: [broken");
            write("later", "true");
            Patience.until("it has reloaded", () -> cli("runs", "later").status() == 0);

            assertThat(cli("trigger", "etl", "--wait", "--json").expect(0).at("/tasks/first/xcom/return_value"))
                    .isEqualTo("second version");
            assertThat(cli("logs", "etl", "latest", "first", "--follow")
                            .expect(0)
                            .out())
                    .contains("second version");
            Patience.until("it says so", () -> printed.toString(UTF_8).contains("success  etl manual__"));
        } finally {
            serve.interrupt();
            serve.join();
        }
        List<String> lines = printed.toString(UTF_8).lines().toList();
        assertThat(lines)
                .filteredOn(line -> line.contains("failed   etl long"))
                .singleElement(STRING)
                .contains("The run ended early");
        assertThat(lines).filteredOn(line -> line.contains("running  daily")).hasSize(3);
        assertThat(lines).filteredOn(line -> line.contains("success  daily")).hasSize(3);
    }

    @Test
    void secretsArePipedInAndShownOnlyOnRequest() throws IOException {
        piped("hunter2\r\n", "variables", "add", "api_token").expect(0);
        piped(
                        "\uFEFF{\"db\": {\"conn_type\": \"postgres\", \"password\": \"hunter2\", \"extra\": \"{\\\"token\\\": \\\"hunter2\\\"}\"}}",
                        "connections",
                        "import",
                        "-")
                .expect(0);

        assertThat(cli("variables", "get", "api_token").out()).isEqualTo("***\n");
        assertThat(cli("variables", "get", "api_token", "--show").out()).isEqualTo("hunter2\n");
        assertThat(cli("connections", "get", "db").expect(0).out())
                .contains("postgres")
                .doesNotContain("hunter2");
        assertThat(piped("{\"new\": 1, \"api_token\": \"x\"}", "variables", "import", "-")
                        .expect(2)
                        .err())
                .contains("--overwrite");
        cli("variables", "get", "new").expect(2);
        try (Stream<Path> files = Files.walk(folder.resolve("home/secrets"))) {
            for (Path file : files.toList()) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .endsWith("------");
            }
        }
        cli("connections", "delete", "db").expect(0);
        assertThat(cli("connections", "list", "--json").json()).isEmpty();
    }

    @Test
    void mistakesGetAdviceAndEveryCommandHasExamples() {
        assertThat(cli("triger").expect(2).err()).contains("did you mean", "trigger");
        assertThat(cli("status", "nothing", "one", "--json").expect(2).at("/errors/0"))
                .contains("there is no DAG 'nothing'");
        List<String> commands = Pattern.compile("(?m)^  ([a-z]+) ")
                .matcher(cli().expect(0).out())
                .results()
                .map(line -> line.group(1))
                .toList();
        assertThat(commands)
                .contains("run", "completion")
                .allSatisfy(
                        name -> assertThat(cli("help", name).expect(0).out()).contains("Example"));
        assertThat(cli("completion").expect(0).out()).contains("--logical-date");
        assertThat(cli("schema").expect(0).json().has("$schema")).isTrue();
        assertThat(cli("operators", "BashOperator").expect(0).out()).contains("bash_command");
    }

    private String write(String dagId, String command) throws IOException {
        Map<String, Object> tasks = Map.of(
                "first", Map.of("operator", "BashOperator", "bash_command", command),
                "second", Map.of("operator", "EmptyOperator", "dependencies", List.of("first")));
        return Files.writeString(dags.resolve(dagId + ".yaml"), Json.write(Map.of(dagId, Map.of("tasks", tasks))))
                .toString();
    }

    private Result cli(String... arguments) {
        return piped("", arguments);
    }

    private Result piped(String input, String... arguments) {
        return Result.of(terminal -> new Session(terminal, environment), input, arguments);
    }
}
