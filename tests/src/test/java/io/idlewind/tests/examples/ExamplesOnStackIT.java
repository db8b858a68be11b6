package io.idlewind.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.api.RunState;
import io.idlewind.api.XCom;
import io.idlewind.engine.common.Json;
import io.idlewind.engine.inspect.Inspector;
import io.idlewind.engine.message.TaskRef;
import io.idlewind.engine.port.Secrets;
import io.idlewind.engine.run.Run;
import io.idlewind.tests.aws.EmulatedStack;
import io.idlewind.tests.aws.Emulator;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/** The Java examples under the packaged handlers, with their files in S3 and their tables in PostgreSQL. */
class ExamplesOnStackIT {
    private static final String BUCKET = "examples-" + UUID.randomUUID();

    private static EmulatedStack aws;
    private static S3Client s3;

    @BeforeAll
    static void start() throws IOException {
        aws = new EmulatedStack();
        s3 = Emulator.clients().s3();
        s3.createBucket(request -> request.bucket(BUCKET));
    }

    @AfterAll
    static void stop() throws IOException {
        if (aws != null) {
            aws.close();
        }
    }

    private static Run run(String example, String dagId, Map<String, String> conf) throws Exception {
        aws.deploy(Cli.EXAMPLES.resolve(example));
        Run run = aws.await(aws.trigger(Json.write(Map.of("dag_id", dagId, "conf", conf))));
        assertThat(run.state()).as(aws.output()).isEqualTo(RunState.SUCCESS);
        return run;
    }

    private static Object resultOf(Run run, String task) {
        Inspector inspector = aws.engine().inspector();
        return inspector
                .xcom(inspector.task(run, TaskRef.parse(task)).attempt())
                .get(XCom.RETURN_VALUE);
    }

    @Test
    void xcom() throws Exception {
        Run run = run("xcom", "xcom", Map.of());
        assertThat(List.of(resultOf(run, "sum"), resultOf(run, "average"))).containsExactly(42, 19.5);
    }

    @Test
    void customSensor() throws Exception {
        for (String key : List.of("inbox/a.csv", "inbox/b.csv", "inbox-old/c.csv")) {
            s3.putObject(request -> request.bucket(BUCKET).key(key), RequestBody.fromString("x"));
        }
        aws.engine()
                .ports()
                .secrets()
                .put(
                        Secrets.Kind.CONNECTION,
                        "inbox",
                        Json.write(Map.of("extra", Map.of("location", "s3://" + BUCKET + "/inbox"))));
        assertThat(resultOf(run("custom-sensor", "inbox", Map.of()), "wait")).isEqualTo(List.of("a.csv", "b.csv"));
    }

    @Test
    void postgresLoad() throws Exception {
        String postgres = System.getenv("IDLEWIND_TEST_POSTGRES");
        Emulator.require(postgres != null, "there is no PostgreSQL; run eval \"$(infra/test-databases start)\"");
        aws.engine().ports().secrets().put(Secrets.Kind.CONNECTION, "warehouse", postgres);
        assertThat(resultOf(run("postgres-load", "load_orders", Map.of()), "revenue"))
                .isEqualTo(List.of(List.of(20, 31_500)));
    }

    @Test
    void retailSales() throws Exception {
        s3.putObject(
                request -> request.bucket(BUCKET).key("raw/sales.csv"), Cli.EXAMPLES.resolve("retail-sales/sales.csv"));
        run(
                "retail-sales",
                "retail_sales",
                Map.of("input", "s3://" + BUCKET + "/raw", "output", "s3://" + BUCKET + "/out/"));
        assertThat(s3.getObjectAsBytes(request -> request.bucket(BUCKET).key("out/monthly_average.csv"))
                        .asUtf8String()
                        .lines())
                .containsExactlyElementsOf(ExamplesTest.MONTHLY_AVERAGES);
    }
}
