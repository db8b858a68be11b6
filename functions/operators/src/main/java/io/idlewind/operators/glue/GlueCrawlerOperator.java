package io.idlewind.operators.glue;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import io.idlewind.api.Aliases;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.operators.job.AwsJob;
import io.idlewind.operators.job.LogTail;
import io.idlewind.operators.job.Polling;
import io.idlewind.operators.job.Progress;
import io.idlewind.operators.sdk.Args;
import io.idlewind.operators.sdk.AwsApi;
import io.idlewind.operators.sdk.Refusal;
import io.idlewind.operators.sdk.Replies;
import io.idlewind.operators.sdk.Service;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Doc("Runs a Glue crawler, which it first creates or updates. Its result is the crawler's name.")
@Aliases("AwsGlueCrawlerOperator")
public record GlueCrawlerOperator(
        @Doc("CreateCrawler's arguments. Name alone runs a crawler as it is.") @Templated
        Map<String, Object> config,

        @Doc("False to follow a crawl that is already under way.") @Default("true")
        boolean failOnAlreadyRunning,

        @Doc(Polling.WAIT) @Default("true") @Templated boolean waitForCompletion,

        @Doc(Polling.DEFERRABLE) @Default("false") boolean deferrable,
        @Doc(Polling.DELAY) @Nullable Duration pollInterval,

        @Doc(CONN_ID) @Default("aws_default") @Templated @Nullable
        String awsConnId,

        @Doc(REGION) @Templated @Nullable String regionName,
        @Doc(VERIFY) @Templated @Nullable String verify)
        implements AwsJob {
    public GlueCrawlerOperator {
        if (config.get("Name") == null) {
            throw new IllegalArgumentException("config needs the crawler's Name");
        }
    }

    @Override
    public String submit(TaskContext task, String token) throws InterruptedException {
        AwsApi glue = glue(task);
        Map<String, Object> settings = Maps.filterKeys(config, key -> !key.equals("Tags"));
        Optional<JsonNode> current = describe(task);
        try {
            if (current.isEmpty()) {
                glue.call("CreateCrawler", Args.of(config));
            } else {
                GlueTags.apply(task, this, "crawler/" + name(), config.get("Tags"));
                if (!Replies.hasSettings(current.get(), settings)) {
                    glue.call("UpdateCrawler", Args.of(settings));
                }
            }
            glue.callOnce("StartCrawler", Args.of("Name", name()));
        } catch (Refusal refusal) {
            if (failOnAlreadyRunning || !refusal.is("CrawlerRunningException")) {
                throw refusal;
            }
            task.log().info("The crawler is already running, with the settings that it had; following that crawl");
        }
        return name();
    }

    /** A crawl cannot be marked, but a crawler has one at a time: it is ours if it runs, or began after this try did. */
    @Override
    public Optional<String> search(TaskContext task, String token) {
        return describe(task)
                .filter(crawler -> !crawler.path("State").asText().equals("READY")
                        || (crawler.has("LastCrawl")
                                && !Replies.isBefore(
                                        crawler.at("/LastCrawl/StartTime"),
                                        task.task().startedAt().truncatedTo(ChronoUnit.SECONDS))))
                .map(_ -> name());
    }

    @Override
    public String link(TaskContext task, String name) {
        return glue(task)
                .console("glue/home#/v2/data-catalog/crawlers/view/"
                        + URLEncoder.encode(name, UTF_8).replace("+", "%20"));
    }

    @Override
    public Polling polling() {
        return new Polling(waitForCompletion || deferrable, pollInterval, null, 5);
    }

    @Override
    public Progress progress(TaskContext task, String name) {
        return GlueCrawlerSensor.progress(task, this, name);
    }

    @Override
    public Outcome<Object> ended(TaskContext task, String name, Progress progress) {
        JsonNode crawl = progress.description().path("LastCrawl");
        if (crawl.has("LogStream")) {
            LogTail.ifReadable(
                    task,
                    () -> LogTail.of(
                                    task,
                                    this,
                                    null,
                                    crawl.path("LogGroup").asText(),
                                    crawl.path("LogStream").asText())
                            .copy(task, LogTail.LINES));
        }
        return progress.outcome(name);
    }

    @Override
    public void halt(TaskContext task, String name) {
        if (progress(task, name).state().equals("RUNNING")) {
            glue(task).call("StopCrawler", Args.of("Name", name));
        }
    }

    private Optional<JsonNode> describe(TaskContext task) {
        return glue(task).callIfFound("GetCrawler", Args.of("Name", name())).map(reply -> reply.path("Crawler"));
    }

    private String name() {
        return String.valueOf(config.get("Name"));
    }

    private AwsApi glue(TaskContext task) {
        return Service.GLUE.open(task, this);
    }
}
