package io.idlewind.operators.notify;

import io.idlewind.api.Aliases;
import io.idlewind.api.Code;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("Sends an e-mail through an SMTP server.")
@Aliases({"send_smtp_notification", "EmailOperator"})
public record SmtpNotifier(
        @Doc("Addresses, as a list or separated by commas or semicolons.") @Templated
        List<Code> to,

        @Doc("Addresses to copy.") @Templated @Default("[]") List<Code> cc,

        @Doc("Addresses to copy unseen.") @Templated @Default("[]")
        List<Code> bcc,

        @Doc("The sender; by default, the connection's from_email, or else its login.") @Templated @Nullable
        Code fromEmail,

        @Doc("The subject; by default, what happened.") @Templated @Nullable
        Code subject,

        @Doc("The body, or an .html file that holds it. Values from conf, XCom or an event are escaped.")
        @Templated(files = {".html", ".jinja2"})
        @Aliases("template")
        @Nullable
        Code htmlContent,

        @Doc("Files to attach, relative to the DAG's folder.") @Templated @Default("[]")
        List<String> files,

        @Doc("Further headers, such as Reply-To.") @Templated @Default("{}")
        Map<String, Code> customHeaders,

        @Doc("The kind of multipart message; related lets the body show attached images.") @Templated @Default("mixed")
        String mimeSubtype,

        @Doc("The character set of the body.") @Templated @Default("utf-8")
        String mimeCharset,

        @Doc("The connection to the server.") @Templated @Aliases("conn_id") @Default("smtp_default")
        String smtpConnId)
        implements Operator<Void> {
    @Override
    public Outcome<Void> run(TaskContext task) throws Exception {
        MailServer server = new MailServer(task.connection(smtpConnId));
        server.send(Mail.compose(this, task, server), task.log());
        return Outcome.done();
    }
}
