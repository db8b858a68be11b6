package io.idlewind.operators.notify;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.idlewind.api.Aliases;
import io.idlewind.api.Code;
import io.idlewind.api.CodeTree;
import io.idlewind.api.Connection;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.Templated;
import io.idlewind.api.hook.Request;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

@Doc("Posts a message to a Slack channel with an app's token.")
@Aliases({"send_slack_notification", "SlackAPIPostOperator"})
public record SlackNotifier(
        @Doc(SlackMessage.TEXT) @Templated @Nullable Code text,

        @Doc("The channel's name or id.") @Templated @Default("#general")
        String channel,

        @Doc(SlackMessage.BLOCKS) @Templated @Nullable CodeTree blocks,
        @Doc(SlackMessage.ATTACHMENTS) @Templated @Nullable CodeTree attachments,
        @Doc(SlackMessage.USERNAME) @Templated @Nullable String username,
        @Doc(SlackMessage.ICON_URL) @Nullable String iconUrl,
        @Doc(SlackMessage.UNFURL_LINKS) @Nullable Boolean unfurlLinks,
        @Doc(SlackMessage.UNFURL_MEDIA) @Nullable Boolean unfurlMedia,

        @Doc("The address of Slack's API; by default, the connection's extra base_url, or slack.com's.") @Nullable
        String baseUrl,

        @Doc(SlackMessage.TIMEOUT) @Nullable Duration timeout,

        @Doc("The connection whose password is the token.") @Default("slack_api_default")
        String slackConnId)
        implements Operator<Void> {
    @Override
    public Outcome<Void> run(TaskContext task) {
        Connection slack = task.connection(slackConnId);
        Request request = new SlackMessage(task, text, blocks, attachments)
                .with("channel", channel)
                .with("username", username)
                .with("icon_url", iconUrl)
                .with("unfurl_links", unfurlLinks)
                .with("unfurl_media", unfurlMedia)
                .postTo("chat.postMessage", timeout)
                .header("Authorization", "Bearer " + SlackMessage.token(slack));
        String api = requireNonNullElse(baseUrl, slack.extra("base_url").orElse("https://slack.com/api"));
        JsonNode answer = Post.send(task, SlackMessage.at(api, slack), request).json(JsonNode.class);
        // Slack refuses a message with the status 200.
        if (!answer.path("ok").asBoolean()) {
            throw new TaskFailure("Slack refused the message to " + channel + ": "
                    + answer.path("error").asText());
        }
        return Outcome.done();
    }
}
