package io.idlewind.operators.bedrock;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.Service;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("Asks a model on Bedrock about a knowledge base or some documents. Its result is the answer's text.")
public record BedrockRaGOperator(
        @Doc("The question.") @Templated String input,

        @Doc("KNOWLEDGE_BASE or EXTERNAL_SOURCES.") @Templated
        Source sourceType,

        @Doc("The model's ARN.") @Templated String modelArn,

        @Doc("A prompt to use in place of Bedrock's own.") @Templated @Nullable
        String promptTemplate,

        @Doc("For a knowledge base: its id.") @Templated @Nullable
        String knowledgeBaseId,

        @Doc("For a knowledge base: its vectorSearchConfiguration.") @Templated @Nullable
        Map<String, Object> vectorSearchConfig,

        @Doc("For external sources: the documents.") @Templated @Nullable
        List<Map<String, Object>> sources,

        @Doc("More of RetrieveAndGenerate's arguments.") @Templated @Default("{}")
        Map<String, Object> ragKwargs,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Operator<String>, AwsOperator {
    /** What the model reads. */
    public enum Source {
        KNOWLEDGE_BASE,
        EXTERNAL_SOURCES
    }

    public BedrockRaGOperator {
        if (sourceType == Source.KNOWLEDGE_BASE && (knowledgeBaseId == null || sources != null)) {
            throw new IllegalArgumentException("KNOWLEDGE_BASE needs knowledge_base_id, and takes no sources");
        }
        if (sourceType == Source.EXTERNAL_SOURCES
                && (sources == null || knowledgeBaseId != null || vectorSearchConfig != null)) {
            throw new IllegalArgumentException(
                    "EXTERNAL_SOURCES needs sources, and takes no knowledge_base_id or vector_search_config");
        }
    }

    @Override
    public Outcome<String> run(TaskContext task) throws InterruptedException {
        Args source = Args.of("modelArn", modelArn)
                .and("knowledgeBaseId", knowledgeBaseId)
                .and("sources", sources)
                .and(
                        "retrievalConfiguration",
                        vectorSearchConfig == null ? null : Args.of("vectorSearchConfiguration", vectorSearchConfig))
                .and(
                        "generationConfiguration",
                        promptTemplate == null
                                ? null
                                : Args.of("promptTemplate", Args.of("textPromptTemplate", promptTemplate)));
        String key =
                sourceType == Source.KNOWLEDGE_BASE ? "knowledgeBaseConfiguration" : "externalSourcesConfiguration";
        JsonNode reply = Service.BEDROCK_AGENT_RUNTIME
                .open(task, this)
                .callOnce(
                        "RetrieveAndGenerate",
                        Args.of("input", Args.of("text", input))
                                .and(
                                        "retrieveAndGenerateConfiguration",
                                        Args.of("type", sourceType.name()).and(key, source))
                                .andThoseOf("rag_kwargs", ragKwargs));
        reply.path("citations")
                .findValues("location")
                .forEach(location -> task.log().info("Cited " + location));
        return Outcome.success(reply.at("/output/text").asText());
    }
}
