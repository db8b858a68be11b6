package io.idlewind.aws.emulator;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import io.idlewind.aws.Clients;
import io.idlewind.aws.Stack;
import io.idlewind.engine.common.Json;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import software.amazon.awssdk.services.cloudformation.model.Capability;
import software.amazon.awssdk.services.cloudformation.model.Parameter;

/** Creates the stack of {@code template.yaml} on an emulator, for handlers that run outside it. */
public final class EmulatorTemplate {
    private static final Set<String> KEPT = Set.of("AWS::DynamoDB::Table", "AWS::SQS::Queue", "AWS::S3::Bucket");
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final JsonNode template;

    public EmulatorTemplate(Path file) throws IOException {
        template = toJson(new Yaml().compose(new StringReader(Files.readString(file))));
    }

    /** The whole template, with short forms such as {@code !Ref} written out. */
    public JsonNode json() {
        return template.deepCopy();
    }

    /** Creates the table, queues and bucket alone, which needs no SAM. */
    public Stack create(Clients clients, String name, Map<String, String> parameters) {
        ObjectNode part = template.deepCopy();
        part.remove(List.of("Transform", "Globals", "Metadata", "Rules"));
        ObjectNode outputs = part.withObjectProperty("Outputs");
        template.path("Resources").properties().forEach(resource -> {
            if (!KEPT.contains(resource.getValue().path("Type").asText())) {
                part.withObjectProperty("Resources").remove(resource.getKey());
                // SAM names the tick's rule after its function.
                Pattern reference = Pattern.compile("[\"{]" + resource.getKey() + "(Tick)?[\".}]");
                outputs.properties()
                        .removeIf(output ->
                                reference.matcher(output.getValue().toString()).find());
            }
        });
        return create(clients, name, parameters, part);
    }

    /** Creates a stack from a plain CloudFormation form of the template. */
    public Stack create(Clients clients, String name, Map<String, String> parameters, ObjectNode plain) {
        ObjectNode body = plain.deepCopy();
        variables()
                .forEach(variable -> body.withObjectProperty("Outputs")
                        .putObject(outputOf(variable.getKey()))
                        .set("Value", variable.getValue()));
        clients.cloudFormation()
                .createStack(request -> request.stackName(name)
                        .templateBody(body.toString())
                        .capabilities(Capability.CAPABILITY_IAM)
                        .parameters(parameters.entrySet().stream()
                                .map(given -> Parameter.builder()
                                        .parameterKey(given.getKey())
                                        .parameterValue(given.getValue())
                                        .build())
                                .toList()));
        clients.cloudFormation().waiter().waitUntilStackCreateComplete(request -> request.stackName(name));
        return Stack.named(name, clients);
    }

    /** The variables that the template would give the functions of a stack that {@link #create} made. */
    public Map<String, String> environment(Stack stack) {
        return variables().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, variable -> stack.output(outputOf(variable.getKey()))));
    }

    private Set<Map.Entry<String, JsonNode>> variables() {
        ObjectNode shared =
                template.at("/Globals/Function/Environment/Variables").deepCopy();
        shared.setAll((ObjectNode) template.at("/Resources/Coordinator/Properties/Environment/Variables"));
        return shared.properties();
    }

    private static String outputOf(String variable) {
        return variable.replace("_", "");
    }

    private static JsonNode toJson(Node node) {
        JsonNode value = content(node);
        String tag = node.getTag().getValue();
        if (!tag.startsWith("!")) {
            return value;
        }
        JsonNode argument = tag.equals("!GetAtt")
                ? Json.VALUES.valueToTree(Splitter.on('.').limit(2).splitToList(value.asText()))
                : value;
        return NODES.objectNode().set(tag.equals("!Ref") ? "Ref" : "Fn::" + tag.substring(1), argument);
    }

    private static JsonNode content(Node node) {
        if (node instanceof MappingNode mapping) {
            ObjectNode object = NODES.objectNode();
            mapping.getValue()
                    .forEach(entry -> object.set(content(entry.getKeyNode()).asText(), toJson(entry.getValueNode())));
            return object;
        }
        if (node instanceof SequenceNode sequence) {
            ArrayNode array = NODES.arrayNode();
            sequence.getValue().forEach(item -> array.add(toJson(item)));
            return array;
        }
        String text = ((ScalarNode) node).getValue();
        boolean typed = node.getTag().equals(Tag.INT) || node.getTag().equals(Tag.BOOL);
        return typed ? Json.read(text, JsonNode.class) : NODES.textNode(text);
    }
}
