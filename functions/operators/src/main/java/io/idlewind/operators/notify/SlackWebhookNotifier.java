package io.idlewind.operators.notify;

import com.google.common.base.Strings;
import io.idlewind.api.Aliases;
import io.idlewind.api.Code;
import io.idlewind.api.CodeTree;
import io.idlewind.api.Connection;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.api.hook.Request;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

@Doc("Posts a message to one of Slack's incoming webhooks.")
@Aliases({"send_slack_webhook_notification", "SlackWebhookOperator"})
public record SlackWebhookNotifier(
        @Doc(SlackMessage.TEXT) @Templated @Aliases("message") @Nullable
        Code text,

        @Doc(SlackMessage.BLOCKS) @Templated @Nullable CodeTree blocks,
        @Doc(SlackMessage.ATTACHMENTS) @Templated @Nullable CodeTree attachments,

        @Doc("Another channel. Only Slack's legacy webhooks can change theirs.") @Templated @Nullable
        String channel,

        @Doc(SlackMessage.USERNAME) @Templated @Nullable String username,
        @Doc(SlackMessage.ICON_URL) @Nullable String iconUrl,

        @Doc("An emoji as the sender's picture, for a legacy webhook.") @Nullable
        String iconEmoji,

        @Doc(SlackMessage.UNFURL_LINKS) @Nullable Boolean unfurlLinks,
        @Doc(SlackMessage.UNFURL_MEDIA) @Nullable Boolean unfurlMedia,
        @Doc(SlackMessage.TIMEOUT) @Nullable Duration timeout,

        @Doc("The connection whose password is the webhook's URL, or the part of it after /services.")
        @Default("slack_default")
        String slackWebhookConnId)
        implements Operator<Void> {
    @Override
    public Outcome<Void> run(TaskContext task) {
        Connection slack = task.connection(slackWebhookConnId);
        Request request = new SlackMessage(task, text, blocks, attachments)
                .with("channel", channel)
                .with("username", username)
                .with("icon_url", iconUrl)
                .with("icon_emoji", iconEmoji)
                .with("unfurl_links", unfurlLinks)
                .with("unfurl_media", unfurlMedia)
                .postTo("", timeout);
        Post.send(task, SlackMessage.at(Post.secretUrl(slack).orElseGet(() -> urlFromParts(slack)), slack), request);
        return Outcome.done();
    }

    private static String urlFromParts(Connection slack) {
        String host = Strings.isNullOrEmpty(slack.host()) ? "hooks.slack.com/services" : slack.host();
        String scheme = Strings.isNullOrEmpty(slack.schema()) ? "https" : slack.schema();
        return (host.contains("://") ? host : scheme + "://" + host).replaceFirst("/*$", "/")
                + SlackMessage.token(slack).replaceFirst("^/+", "");
    }
}
