package io.idlewind.operators.glue;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Aliases;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.aws.AwsOperator;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.Service;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@Doc("Waits until a Glue crawler is idle, and fails unless its last crawl succeeded.")
@Aliases("AwsGlueCrawlerSensor")
public record GlueCrawlerSensor(
        @Doc("The crawler's name.") @Templated String crawlerName,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements Sensor<Object>, AwsOperator {
    @Override
    public Outcome<Object> run(TaskContext task) {
        return progress(task, this, crawlerName).sensed(task);
    }

    /** Until a crawler is ready again, its last crawl is the one before. */
    static Progress progress(TaskContext task, AwsOperator operator, String name) {
        String subject = "Glue crawler " + name;
        JsonNode crawler = Service.GLUE
                .open(task, operator)
                .call("GetCrawler", Args.of("Name", name))
                .path("Crawler");
        return crawler.path("State").asText().equals("READY") && crawler.has("LastCrawl")
                ? Progress.of(
                        subject,
                        crawler,
                        "/LastCrawl/Status",
                        "/LastCrawl/ErrorMessage",
                        Set.of("SUCCEEDED"),
                        Set.of("FAILED", "CANCELLED"))
                : new Progress(
                        subject, Progress.Verdict.PENDING, crawler.path("State").asText(), "", crawler);
    }
}
