package io.idlewind.operators.amazon;

import io.idlewind.api.Library;
import io.idlewind.operators.athena.AthenaOperator;
import io.idlewind.operators.athena.AthenaSensor;
import io.idlewind.operators.batch.BatchOperator;
import io.idlewind.operators.batch.BatchSensor;
import io.idlewind.operators.bedrock.BedrockInvokeModelOperator;
import io.idlewind.operators.bedrock.BedrockRaGOperator;
import io.idlewind.operators.cloudformation.CloudFormationCreateStackOperator;
import io.idlewind.operators.cloudformation.CloudFormationCreateStackSensor;
import io.idlewind.operators.cloudformation.CloudFormationDeleteStackOperator;
import io.idlewind.operators.cloudformation.CloudFormationDeleteStackSensor;
import io.idlewind.operators.dynamodb.DynamoDBValueSensor;
import io.idlewind.operators.ecs.EcsRunTaskOperator;
import io.idlewind.operators.ecs.EcsTaskStateSensor;
import io.idlewind.operators.emr.EmrCreateJobFlowOperator;
import io.idlewind.operators.emr.EmrJobFlowSensor;
import io.idlewind.operators.emr.EmrTerminateJobFlowOperator;
import io.idlewind.operators.emrserverless.EmrServerlessApplicationSensor;
import io.idlewind.operators.emrserverless.EmrServerlessCreateApplicationOperator;
import io.idlewind.operators.emrserverless.EmrServerlessDeleteApplicationOperator;
import io.idlewind.operators.emrserverless.EmrServerlessJobSensor;
import io.idlewind.operators.emrserverless.EmrServerlessStartJobOperator;
import io.idlewind.operators.emrserverless.EmrServerlessStopApplicationOperator;
import io.idlewind.operators.eventbridge.EventBridgeDisableRuleOperator;
import io.idlewind.operators.eventbridge.EventBridgeEnableRuleOperator;
import io.idlewind.operators.eventbridge.EventBridgePutEventsOperator;
import io.idlewind.operators.glue.GlueCrawlerOperator;
import io.idlewind.operators.glue.GlueCrawlerSensor;
import io.idlewind.operators.glue.GlueJobOperator;
import io.idlewind.operators.glue.GlueJobSensor;
import io.idlewind.operators.lambda.LambdaInvokeFunctionOperator;
import io.idlewind.operators.redshift.RedshiftDataOperator;
import io.idlewind.operators.sns.SnsPublishOperator;
import io.idlewind.operators.sqs.SqsPublishOperator;
import io.idlewind.operators.sqs.SqsSensor;
import io.idlewind.operators.stepfunctions.StepFunctionExecutionSensor;
import io.idlewind.operators.stepfunctions.StepFunctionGetExecutionOutputOperator;
import io.idlewind.operators.stepfunctions.StepFunctionStartExecutionOperator;
import java.util.List;

/** The operators and sensors of AWS services other than S3. */
public final class AmazonLibrary implements Library {
    private static final List<String> PREFIXES = List.of(
            "athena",
            "aws",
            "batch",
            "bedrock",
            "cloudformation",
            "dynamodb",
            "ecs",
            "emr",
            "eventbridge",
            "glue",
            "lambda",
            "redshift",
            "sns",
            "sqs",
            "stepfunction");

    @Override
    public boolean mayOffer(String name) {
        return PREFIXES.stream().anyMatch(prefix -> name.regionMatches(true, 0, prefix, 0, prefix.length()));
    }

    @Override
    public List<Class<?>> types() {
        return List.of(
                AthenaOperator.class,
                AthenaSensor.class,
                BatchOperator.class,
                BatchSensor.class,
                BedrockInvokeModelOperator.class,
                BedrockRaGOperator.class,
                CloudFormationCreateStackOperator.class,
                CloudFormationCreateStackSensor.class,
                CloudFormationDeleteStackOperator.class,
                CloudFormationDeleteStackSensor.class,
                DynamoDBValueSensor.class,
                EcsRunTaskOperator.class,
                EcsTaskStateSensor.class,
                EmrCreateJobFlowOperator.class,
                EmrJobFlowSensor.class,
                EmrServerlessApplicationSensor.class,
                EmrServerlessCreateApplicationOperator.class,
                EmrServerlessDeleteApplicationOperator.class,
                EmrServerlessJobSensor.class,
                EmrServerlessStartJobOperator.class,
                EmrServerlessStopApplicationOperator.class,
                EmrTerminateJobFlowOperator.class,
                EventBridgeDisableRuleOperator.class,
                EventBridgeEnableRuleOperator.class,
                EventBridgePutEventsOperator.class,
                GlueCrawlerOperator.class,
                GlueCrawlerSensor.class,
                GlueJobOperator.class,
                GlueJobSensor.class,
                LambdaInvokeFunctionOperator.class,
                RedshiftDataOperator.class,
                SnsPublishOperator.class,
                SqsPublishOperator.class,
                SqsSensor.class,
                StepFunctionExecutionSensor.class,
                StepFunctionGetExecutionOutputOperator.class,
                StepFunctionStartExecutionOperator.class);
    }
}
