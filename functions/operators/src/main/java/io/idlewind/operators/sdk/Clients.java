package io.idlewind.operators.sdk;

import io.idlewind.api.TaskContext;
import io.idlewind.operators.aws.AwsOperator;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.AwsClient;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.services.athena.AthenaClient;
import software.amazon.awssdk.services.batch.BatchClient;
import software.amazon.awssdk.services.bedrockagentruntime.BedrockAgentRuntimeClient;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudwatchlogs.CloudWatchLogsClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.ecs.EcsClient;
import software.amazon.awssdk.services.emr.EmrClient;
import software.amazon.awssdk.services.emrserverless.EmrServerlessClient;
import software.amazon.awssdk.services.eventbridge.EventBridgeClient;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.redshiftdata.RedshiftDataClient;
import software.amazon.awssdk.services.sfn.SfnClient;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sts.StsClient;

/** The SDK's clients of one service, for one operator. */
record Clients(Service service, TaskContext task, AwsOperator operator) {
    /** A patient client never sends a request twice. */
    AwsClient get(boolean patient) {
        Object client = switch (service) {
            case ATHENA -> get(AthenaClient::builder, patient);
            case BATCH -> get(BatchClient::builder, patient);
            case BEDROCK_AGENT_RUNTIME -> get(BedrockAgentRuntimeClient::builder, patient);
            case BEDROCK_RUNTIME -> get(BedrockRuntimeClient::builder, patient);
            case CLOUDFORMATION -> get(CloudFormationClient::builder, patient);
            case DYNAMODB -> get(DynamoDbClient::builder, patient);
            case ECS -> get(EcsClient::builder, patient);
            case EMR -> get(EmrClient::builder, patient);
            case EMR_SERVERLESS -> get(EmrServerlessClient::builder, patient);
            case EVENTBRIDGE -> get(EventBridgeClient::builder, patient);
            case GLUE -> get(GlueClient::builder, patient);
            case LAMBDA -> get(LambdaClient::builder, patient);
            case LOGS -> get(CloudWatchLogsClient::builder, patient);
            case REDSHIFT_DATA -> get(RedshiftDataClient::builder, patient);
            case SNS -> get(SnsClient::builder, patient);
            case SQS -> get(SqsClient::builder, patient);
            case STEP_FUNCTIONS -> get(SfnClient::builder, patient);
            case STS -> get(StsClient::builder, patient);
        };
        return (AwsClient) client;
    }

    private <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> Object get(
            Supplier<B> builder, boolean patient) {
        return patient ? operator.patientClient(task, builder) : operator.client(task, builder);
    }
}
