package io.idlewind.operators.sdk;

import io.idlewind.api.TaskContext;
import io.idlewind.operators.aws.AwsOperator;

/**
 * The AWS services that the operators call. Operators name them here rather than by the SDK's types, because the JVM
 * loads the types that a class mentions when it verifies it, and validating a DAG must not pay for that.
 */
public enum Service {
    ATHENA,
    BATCH,
    BEDROCK_AGENT_RUNTIME,
    BEDROCK_RUNTIME,
    CLOUDFORMATION,
    DYNAMODB,
    ECS,
    EMR,
    EMR_SERVERLESS,
    EVENTBRIDGE,
    GLUE,
    LAMBDA,
    LOGS,
    REDSHIFT_DATA,
    SNS,
    SQS,
    STEP_FUNCTIONS,
    STS;

    /** The service as an operator's connection and Region reach it. */
    public AwsApi open(TaskContext task, AwsOperator operator) {
        return new AwsApi(new Clients(this, task, operator));
    }
}
