package io.idlewind.operators.amazon;

import static org.assertj.core.api.Assertions.assertThat;

import io.idlewind.operators.TestDag;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * A pipeline on an emulator that others wrote, as a check on what {@link FakeAws} is told to say. EMR Serverless
 * is left out, since moto writes its times in a form that the SDK refuses.
 */
@EnabledIfEnvironmentVariable(
        named = "IDLEWIND_TEST_AWS_ENDPOINT",
        matches = ".+",
        disabledReason = "IDLEWIND_TEST_AWS_ENDPOINT is not set")
class EmulatorTest {
    private static final String TEMPLATE = """
            Resources:
              Queue: {Type: AWS::SQS::Queue, Properties: {QueueName: UNIQUE}}
              Topic: {Type: AWS::SNS::Topic, Properties: {TopicName: UNIQUE}}
              Rule: {Type: AWS::Events::Rule, Properties: {Name: UNIQUE, ScheduleExpression: rate(1 day)}}
            """;

    private static final String TASKS = """
            create: {operator: CloudFormationCreateStackOperator, stack_name: UNIQUE, cloudformation_parameters: {TemplateBody: '{{ var.value.template }}'}}
            created: {operator: CloudFormationCreateStackSensor, stack_name: UNIQUE, dependencies: [create]}
            send: {operator: SqsPublishOperator, sqs_queue: 'ENDPOINT/123456789012/UNIQUE', message_content: hello, dependencies: [created]}
            receive: {operator: SqsSensor, sqs_queue: 'ENDPOINT/123456789012/UNIQUE', timeout: 120, dependencies: [send]}
            publish: {operator: SnsPublishOperator, target_arn: 'arn:aws:sns:us-east-1:123456789012:UNIQUE', message: hello, dependencies: [created]}
            disable: {operator: EventBridgeDisableRuleOperator, name: UNIQUE, dependencies: [created]}
            put: {operator: EventBridgePutEventsOperator, entries: [{Source: etl, DetailType: done, Detail: '{}'}]}
            query: {operator: AthenaOperator, query: SELECT 1, output_location: 's3://results/', max_polling_attempts: 5}
            glue: {operator: GlueJobOperator, job_name: UNIQUE, script_location: 's3://code/a.py', iam_role_name: glue, waiter_max_attempts: 5}
            delete: {operator: CloudFormationDeleteStackOperator, stack_name: UNIQUE, dependencies: [receive, publish, disable]}
            deleted: {operator: CloudFormationDeleteStackSensor, stack_name: UNIQUE, dependencies: [delete]}
            """;

    @Test
    void aPipelineOfSeveralServicesRuns(@TempDir Path folder) {
        String endpoint = System.getenv("IDLEWIND_TEST_AWS_ENDPOINT");
        String unique = "test-" + UUID.randomUUID();

        Map<String, TestDag.Task> tasks = new TestDag(folder)
                .connection("aws_default", FakeAws.connection(endpoint))
                .variable("template", TEMPLATE.replace("UNIQUE", unique))
                .run(TASKS.replace("UNIQUE", unique).replace("ENDPOINT", endpoint));

        assertThat(tasks).allSatisfy((_, task) -> task.result());
        assertThat(tasks.get("receive").xcom().get("messages").toString()).contains("Body=hello");
    }
}
