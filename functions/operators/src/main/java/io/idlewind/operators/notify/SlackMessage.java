package io.idlewind.operators.notify;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Code;
import io.idlewind.api.CodeTree;
import io.idlewind.api.Connection;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import io.idlewind.api.hook.Request;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The body of a post to Slack, in which data can neither make a link of its own nor call a channel's attention. */
final class SlackMessage {
    static final String TEXT =
            "The message in Slack's markup; by default, what happened. Values from conf, XCom or an event are escaped.";
    static final String BLOCKS = "A list of Block Kit blocks. The text then shows only in notifications.";
    static final String ATTACHMENTS = "A list of Slack's older attachments.";
    static final String USERNAME = "The sender's name, if the Slack app may set it.";
    static final String ICON_URL = "The sender's picture, if the Slack app may set it.";

    static final String UNFURL_LINKS = "Whether Slack previews linked pages.";
    static final String UNFURL_MEDIA = "Whether Slack previews linked media.";
    static final String TIMEOUT = "How long to wait for Slack's answer.";

    /** In blocks, Slack turns a bare name after an at sign into a mention. */
    private static final Pattern MENTION = Pattern.compile("(?<!\\w)@(?=\\w)");

    private static final Pattern URL_KEY = Pattern.compile("(.*_)?(url|link|icon)");

    private final Map<String, Object> fields = new LinkedHashMap<>();

    SlackMessage(TaskContext task, @Nullable Code text, @Nullable CodeTree blocks, @Nullable CodeTree attachments) {
        with("text", escaped(text == null ? Wording.summary(task) : text));
        with("blocks", blocks == null ? null : escaped(blocks.value()));
        with("attachments", attachments == null ? null : escaped(attachments.value()));
    }

    SlackMessage with(String name, @Nullable Object value) {
        if (value != null) {
            fields.put(name, value);
        }
        return this;
    }

    Request postTo(String endpoint, @Nullable Duration timeout) {
        Request request = Request.of("POST", endpoint)
                .header("Content-Type", "application/json; charset=utf-8")
                .body(fields);
        return timeout == null ? request : request.timeout(timeout);
    }

    /** A connection to the URL with those extras of a Slack connection that are HTTP options; the rest are no headers. */
    static Connection at(String url, Connection slack) {
        Map<String, Object> options = new HashMap<>(slack.extra());
        options.keySet().retainAll(Set.of("timeout", "proxy", "verify"));
        return Post.at(url, slack, options);
    }

    static String token(Connection slack) {
        String token = requireNonNullElse(slack.password(), "").strip();
        if (token.isEmpty()) {
            throw new TaskFailure(slack + " needs Slack's token as its password");
        }
        return token;
    }

    private static @Nullable Object escaped(@Nullable Object value) {
        return switch (value) {
            case Code code -> Wording.escaped(code, SlackMessage::escape);
            case List<?> items -> items.stream().map(SlackMessage::escaped).toList();
            case Map<?, ?> map -> {
                Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
                map.forEach((key, item) ->
                        copy.put(key, URL_KEY.matcher(String.valueOf(key)).matches() ? item : escaped(item)));
                yield copy;
            }
            case null, default -> value;
        };
    }

    private static String escape(String data) {
        String text = data.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        return MENTION.matcher(text).replaceAll("@\u200B");
    }
}
