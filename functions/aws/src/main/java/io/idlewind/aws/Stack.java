package io.idlewind.aws;

import io.idlewind.engine.common.BadInput;
import io.idlewind.engine.definition.DagDefinition;
import io.idlewind.engine.definition.Deployment;
import io.idlewind.engine.port.Host;
import io.idlewind.engine.port.Ports;
import io.idlewind.engine.port.SystemTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.cloudformation.model.CloudFormationException;

/** A deployed stack, seen from outside. */
public final class Stack {
    private final String name;
    private final Clients clients;
    private final Map<String, String> outputs;
    private final Resources resources;

    private Stack(String name, Clients clients, Map<String, String> outputs) {
        this.name = name;
        this.clients = clients;
        this.outputs = outputs;
        resources = Resources.of(this::output);
    }

    /** Finds a stack through the standard AWS settings, or throws {@link BadInput}. */
    public static Stack named(String name) {
        return named(name, Clients.standard());
    }

    public static Stack named(String name, Clients clients) {
        Map<String, String> outputs = new TreeMap<>();
        try {
            clients.cloudFormation()
                    .describeStacks(request -> request.stackName(name))
                    .stacks()
                    .forEach(stack -> stack.outputs().forEach(out -> outputs.put(out.outputKey(), out.outputValue())));
        } catch (CloudFormationException e) {
            throw new BadInput(
                    "ValidationError".equals(e.awsErrorDetails().errorCode())
                            ? "there is no stack '" + name + "' in "
                                    + clients.cloudFormation()
                                            .serviceClientConfiguration()
                                            .region()
                                    + "; check AWS_PROFILE and AWS_REGION, or create it with `sam deploy --guided`"
                            : "AWS refused to describe the stack '" + name + "' ("
                                    + e.awsErrorDetails().errorMessage()
                                    + "); sign in again, or check AWS_PROFILE and its permissions",
                    e);
        } catch (SdkClientException e) {
            throw new BadInput(advice(e), e);
        }
        return new Stack(name, clients, outputs);
    }

    /** The SDK has no type for these faults, and its own messages list every place where it looked. */
    private static String advice(SdkClientException fault) {
        String message = String.valueOf(fault.getMessage());
        if (message.contains("Unable to load region")) {
            return "no AWS Region is set; set AWS_REGION, or choose a profile that has one with AWS_PROFILE";
        }
        if (message.contains("Unable to load credentials")) {
            return "no AWS credentials were found; run `aws configure` or `aws sso login`, and set AWS_PROFILE";
        }
        return "cannot reach AWS (" + fault.rawMessage() + "); check the network, AWS_PROFILE and AWS_ENDPOINT_URL";
    }

    public String name() {
        return name;
    }

    public Clients clients() {
        return clients;
    }

    public Resources resources() {
        return resources;
    }

    /** One of the outputs that {@code template.yaml} lists. */
    public String output(String key) {
        String value = outputs.get(key);
        if (value == null) {
            throw new BadInput("the stack '" + name + "' has no output " + key
                    + "; wait until it is complete, or name a stack that was deployed from Idlewind's template.yaml");
        }
        return value;
    }

    /** The secrets are the stack's alone, since its tasks would not see this process's {@code AIRFLOW_VAR_…}. */
    public Ports ports(Host host) {
        return resources.ports(clients, new SystemTime(), host, Map.of());
    }

    /** What this stack cannot run, as {@code file:line: what is wrong; what to do}. */
    public List<String> refusals(Deployment deployment) {
        return Refusals.of(deployment, !output("PythonLayer").equals("none"));
    }

    /**
     * Gives each of these DAGs a rule for its event pattern, or takes its rule away if it has no pattern now. Call it
     * after deploying them, so that no event finds its DAG missing. Other DAGs' rules stay.
     */
    public void syncEventRules(Collection<DagDefinition> dags) {
        eventRules().sync(dags);
    }

    /** For a DAG that is retired. Does nothing if it has no rule. */
    public void removeEventRule(String dagId) {
        eventRules().remove(dagId);
    }

    /** The patterns that EventBridge would refuse, in the form of {@link #refusals}. It changes nothing. */
    public List<String> invalidPatterns(Collection<DagDefinition> dags) {
        return eventRules().invalid(dags);
    }

    private EventRules eventRules() {
        return new EventRules(
                clients, resources.stackArn(), output("CoordinatorQueueArn"), output("DeadLetterQueueArn"));
    }
}
