package io.idlewind.operators.notify;

import io.idlewind.api.Library;
import java.util.List;

/** Operators that tell people what happened, as callbacks or as tasks. */
public final class NotifyLibrary implements Library {
    @Override
    public List<Class<?>> types() {
        return List.of(
                SlackNotifier.class,
                SlackWebhookNotifier.class,
                SmtpNotifier.class,
                SnsNotifier.class,
                WebhookNotifier.class);
    }
}
