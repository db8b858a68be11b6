package io.idlewind.operators.eventbridge;

import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.Service;
import org.jspecify.annotations.Nullable;

@Doc("Switches an EventBridge rule off.")
public record EventBridgeDisableRuleOperator(
        @Doc("The rule's name.") @Templated String name,

        @Doc("Its bus, if not the default one.") @Templated @Nullable
        String eventBusName,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<Void>, AwsOperator {
    @Override
    public Outcome<Void> run(TaskContext task) {
        Service.EVENTBRIDGE
                .open(task, this)
                .call("DisableRule", Args.of("Name", name).and("EventBusName", eventBusName));
        task.log().info("Disabled the rule " + name);
        return Outcome.done();
    }
}
