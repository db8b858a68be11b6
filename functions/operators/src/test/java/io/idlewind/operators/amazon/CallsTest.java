package io.idlewind.operators.amazon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.operators.TestDag;
import io.idlewind.operators.amazon.FakeAws.Reply;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.utils.Md5Utils;

/** The operators that make one call. */
class CallsTest extends OnFakeAws {
    private static final String INVOKE = "POST /2015-03-31/functions/load/invocations";

    static String md5(String text) {
        return HexFormat.of().formatHex(Md5Utils.computeMD5Hash(text.getBytes(UTF_8)));
    }

    @Test
    void aFunctionsAnswerIsTheResultAndItsErrorFailsTheTask() {
        String log = Base64.getEncoder().encodeToString("größe 3".getBytes(UTF_8));
        aws.on(
                INVOKE,
                new Reply(200, Map.of("X-Amz-Log-Result", log), "{\"rows\": 3}"),
                new Reply(200, Map.of("X-Amz-Function-Error", "Unhandled"), "KeyError"));

        TestDag.Task task = run(
                "LambdaInvokeFunctionOperator, function_name: load, log_type: Tail, qualifier: live, payload: {day: '{{ ds }}'}");

        assertThat(task.result()).isEqualTo("{\"rows\": 3}");
        assertThat(task.log()).contains("größe 3");
        assertThat(aws.only(INVOKE))
                .isEqualTo(new FakeAws.Request(INVOKE, "Qualifier=live", FakeAws.json("{'day':'2024-03-15'}")));
        assertThat(run("LambdaInvokeFunctionOperator, function_name: load").failure())
                .contains("KeyError");
    }

    @Test
    void aFunctionsAnswerMayBeReadAsJson() {
        aws.on(INVOKE, "{'rows': 3}");

        assertThat(run("LambdaInvokeFunctionOperator, function_name: load, deserialize_payload: true, region_name: ''")
                        .result())
                .isEqualTo(Map.of("rows", 3));
    }

    @Test
    void aFunctionThatGaveNoAnswerIsNotInvokedAgain() {
        aws.on(INVOKE, Reply.NONE);
        run("LambdaInvokeFunctionOperator, function_name: load").failure();
        run("LambdaInvokeFunctionOperator, function_name: load, payload: '{}'").failure();
        assertThat(aws.received(INVOKE)).hasSize(2);
    }

    @Test
    void snsAttributesAreTyped() {
        aws.on("Publish", Reply.xml("Publish", "<MessageId>m1</MessageId>"));

        assertJson(
                run("SnsPublishOperator, target_arn: topic, message: done, message_attributes: {tables: [a, b], rows: 3}")
                        .result(),
                "{'MessageId':'m1'}");
        assertThat(aws.only("Publish").body().valueStream().map(JsonNode::asText))
                .containsSubsequence("tables", "String.Array", "[\"a\",\"b\"]")
                .containsSubsequence("rows", "Number", "3");
    }

    @Test
    void anSqsMessageIsSent() {
        aws.on("SendMessage", "{'MessageId':'m1','MD5OfMessageBody':'" + md5("2024-03-15") + "'}");

        assertThat(run("SqsPublishOperator, sqs_queue: q, message_content: '{{ ds }}', delay_seconds: 5")
                        .result()
                        .toString())
                .contains("MessageId=m1");
        assertJson(aws.only("SendMessage").body(), "{'QueueUrl':'q','MessageBody':'2024-03-15','DelaySeconds':5}");
    }

    @Test
    void eventsGoTenAtATimeAndOneThatIsRefusedFailsTheTask() {
        aws.on(
                "PutEvents",
                "{'Entries':[{'EventId':'a'}]}",
                "{'Entries':[{'EventId':'b'}]}",
                "{'FailedEntryCount':1,'Entries':[{'ErrorCode':'MalformedDetail'}]}");
        String entry = "{Source: etl, DetailType: done, Detail: {rows: 3}},";

        assertThat(run("EventBridgePutEventsOperator, entries: [" + entry.repeat(11) + "]")
                        .result())
                .isEqualTo(List.of("a", "b"));
        assertThat(aws.received("PutEvents"))
                .extracting(sent -> sent.body().path("Entries").size())
                .containsExactly(10, 1);
        assertThat(aws.received("PutEvents").getFirst().text("/Entries/0/Detail"))
                .isEqualTo("{\"rows\":3}");
        assertThat(run("EventBridgePutEventsOperator, entries: [" + entry + "]").failure())
                .contains("MalformedDetail");
    }

    @Test
    void rulesAreSwitchedAndStacksAndClustersEnded() {
        aws.on("EnableRule|DisableRule|TerminateJobFlows", "{}");
        aws.on("DeleteStack", Reply.xml("DeleteStack", ""));

        run("EventBridgeEnableRuleOperator, name: a").result();
        run("EventBridgeDisableRuleOperator, name: b, event_bus_name: bus").result();
        run("EmrTerminateJobFlowOperator, job_flow_id: j").result();
        run("CloudFormationDeleteStackOperator, stack_name: lake").result();

        assertJson(aws.only("EnableRule").body(), "{'Name':'a'}");
        assertJson(aws.only("DisableRule").body(), "{'Name':'b','EventBusName':'bus'}");
        assertJson(aws.only("TerminateJobFlows").body(), "{'JobFlowIds':['j']}");
        assertThat(aws.only("DeleteStack").text("/StackName")).isEqualTo("lake");
    }

    @Test
    void aStackWithTwoNamesIsRefused() {
        assertThat(run("CloudFormationCreateStackOperator, stack_name: a, cloudformation_parameters: {StackName: b}")
                        .failure())
                .contains("cloudformation_parameters holds StackName");
    }

    @Test
    void bedrockAnswers() {
        aws.on("POST /model/nova/invoke", "{'output':{'text':'yes'}}");
        aws.on("POST /retrieveAndGenerate", "{'output':{'text':'plausible'}}");

        assertJson(
                run("BedrockInvokeModelOperator, model_id: nova, input_data: {max_tokens: 5}")
                        .result(),
                "{'output':{'text':'yes'}}");
        assertThat(
                        run("BedrockRaGOperator, input: why, source_type: KNOWLEDGE_BASE, model_arn: m, knowledge_base_id: kb,"
                                        + " vector_search_config: {filter: {equals: {key: year, value: 2024}}}")
                                .result())
                .isEqualTo("plausible");

        assertJson(aws.only(".*invoke").body(), "{'max_tokens':5}");
        assertJson(
                aws.only(".*Generate").body().at("/retrieveAndGenerateConfiguration/knowledgeBaseConfiguration"),
                "{'knowledgeBaseId':'kb','modelArn':'m','retrievalConfiguration':{'vectorSearchConfiguration':{'filter':{'equals':{'key':'year','value':2024}}}}}");
    }

    @Test
    void aRefusalIsOneLine() {
        TestDag.Task task = run("EventBridgeEnableRuleOperator, name: a");
        assertThat(task.failure()).isEqualTo("EnableRule was refused with AccessDeniedException: no");
        assertThat(task.log()).doesNotContain("    at ");
    }
}
