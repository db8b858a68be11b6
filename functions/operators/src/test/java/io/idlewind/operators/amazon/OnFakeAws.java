package io.idlewind.operators.amazon;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.operators.TestDag;
import io.idlewind.operators.http.JsonValues;
import io.idlewind.operators.sdk.Replies;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs tasks against a {@link FakeAws}. */
abstract class OnFakeAws {
    final FakeAws aws = new FakeAws();
    TestDag dag;

    @BeforeEach
    void connect(@TempDir Path folder) {
        dag = new TestDag(folder).connection("aws_default", aws.connection());
    }

    @AfterEach
    void close() {
        aws.close();
    }

    /** Runs one task, given the operator's name and then its keys as the inside of a YAML flow map. */
    TestDag.Task run(String keys) {
        return dag.run("only: {operator: " + keys + "}").get("only");
    }

    static void assertJson(Object actual, String singleQuoted) {
        assertThat(Replies.parse(JsonValues.write(actual), "the value")).isEqualTo(FakeAws.json(singleQuoted));
    }
}
