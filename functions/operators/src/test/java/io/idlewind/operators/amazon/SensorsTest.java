package io.idlewind.operators.amazon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.operators.amazon.FakeAws.Reply;
import io.idlewind.operators.http.JsonValues;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SensorsTest extends OnFakeAws {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        EcsTaskStateSensor, cluster: c, task: t | {'tasks':[{'lastStatus':'?'}]} | PENDING | RUNNING | STOPPED
        BatchSensor, job_id: j | {'jobs':[{'status':'?'}]} | RUNNABLE | SUCCEEDED | FAILED
        GlueJobSensor, job_name: j, run_id: r | {'JobRun':{'JobRunState':'?'}} | WAITING | SUCCEEDED | TIMEOUT
        GlueCrawlerSensor, crawler_name: c | {'Crawler':{'State':'READY','LastCrawl':{'Status':'?'}}} | NEW | SUCCEEDED | CANCELLED
        AthenaSensor, query_execution_id: q, sleep_time: 5 | {'QueryExecution':{'Status':{'State':'?'}}} | QUEUED | SUCCEEDED | FAILED
        StepFunctionExecutionSensor, execution_arn: e | {'status':'?'} | PENDING_REDRIVE | SUCCEEDED | TIMED_OUT
        EmrServerlessJobSensor, application_id: a, job_run_id: j | {'jobRun':{'state':'?'}} | SCHEDULED | SUCCESS | CANCELLED
        EmrServerlessApplicationSensor, application_id: a | {'application':{'state':'?'}} | CREATING | STARTED | TERMINATED
        EmrJobFlowSensor, job_flow_id: j | {'Cluster':{'Status':{'State':'?'}}} | RUNNING | TERMINATED | TERMINATED_WITH_ERRORS
        """)
    void waitsForSuccessAndFailsOnFailure(String keys, String reply, String pending, String good, String bad) {
        aws.on(".*", reply.replace("?", pending), reply.replace("?", good));
        assertThat(run(keys).log()).contains("is " + pending, "is " + good);

        aws.on(".*", reply.replace("?", pending), reply.replace("?", bad));
        assertThat(run(keys).failure()).contains("is " + bad);
    }

    @Test
    void aStackIsWaitedForUntilItIsThereOrGone() {
        Reply missing = Reply.xmlError("ValidationError", "Stack with id lake does not exist");
        aws.on(
                "DescribeStacks",
                missing,
                stack("CREATE_IN_PROGRESS"),
                stack("CREATE_COMPLETE"),
                stack("DELETE_IN_PROGRESS"),
                missing,
                stack("ROLLBACK_IN_PROGRESS"));

        run("CloudFormationCreateStackSensor, stack_name: lake").result();
        run("CloudFormationDeleteStackSensor, stack_name: lake").result();
        assertThat(aws.received("DescribeStacks")).hasSize(5);
        assertThat(run("CloudFormationCreateStackSensor, stack_name: lake").failure())
                .contains("ROLLBACK_IN_PROGRESS");
    }

    private static Reply stack(String status) {
        return Reply.xml(
                "DescribeStacks", "<Stacks><member><StackStatus>" + status + "</StackStatus></member></Stacks>");
    }

    @Test
    void aDynamoDbValueIsComparedAsItsType() {
        aws.on("GetItem", "{}", "{'Item':{'rows':{'N':'5'}}}", "{'Item':{'rows':{'N':'7.0'}}}");

        run("DynamoDBValueSensor, table_name: loads, partition_key_name: day, partition_key_value: '{{ ds }}', sort_key_name: part, sort_key_value: 3, attribute_name: rows, attribute_value: [done, 7]")
                .result();

        assertThat(aws.received("GetItem")).hasSize(3);
        assertJson(
                aws.received("GetItem").getFirst().body().path("Key"), "{'day':{'S':'2024-03-15'},'part':{'N':'3'}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        max_messages: 5 | 0 1 2
        message_filtering: literal, message_filtering_match_values: [plain] | 0
        message_filtering: jsonpath, message_filtering_config: 'Records[*].size' | 1 2
        message_filtering: jsonpath, message_filtering_config: '$.Records[1].size', message_filtering_match_values: [7] | 2
        """)
    void onlyAcceptedMessagesArePushedAndDeleted(String keys, String accepted) {
        queueHolds("plain", "{\"Records\":[{\"size\":7}]}", "{\"Records\":[{},{\"size\":7}]}");
        aws.on("DeleteMessageBatch", "{}");

        JsonNode xcom = JsonValues.MAPPER.valueToTree(
                run("SqsSensor, sqs_queue: q, " + keys).xcom());

        assertThat(String.join(" ", xcom.path("messages").findValuesAsText("MessageId")))
                .isEqualTo(accepted);
        assertThat(String.join(" ", aws.only("DeleteMessageBatch").body().findValuesAsText("Id")))
                .isEqualTo(accepted);
    }

    @Test
    void aPathThatWouldBeMisreadIsRefusedAtValidation() {
        assertThatThrownBy(() -> run(
                        "SqsSensor, sqs_queue: q, message_filtering: jsonpath, message_filtering_config: '$..size'"))
                .hasMessageContaining("may hold only names");
    }

    private void queueHolds(String... bodies) {
        List<Map<String, String>> messages = IntStream.range(0, bodies.length)
                .mapToObj(i -> Map.of(
                        "MessageId",
                        "" + i,
                        "ReceiptHandle",
                        "h" + i,
                        "Body",
                        bodies[i],
                        "MD5OfBody",
                        CallsTest.md5(bodies[i])))
                .toList();
        aws.on("ReceiveMessage", Reply.of("{}"), Reply.of("{'Messages':%s}", JsonValues.write(messages)));
    }
}
