package io.idlewind.operators.notify;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.html.HtmlEscapers;
import io.idlewind.api.Code;
import io.idlewind.api.TaskContext;
import io.idlewind.api.TaskFailure;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.MimeUtility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Builds the message that an {@link SmtpNotifier} describes. */
final class Mail {
    private static final String CHARSET = "UTF-8";
    private static final Pattern TOKEN = Pattern.compile("[\\w.+-]+");
    private static final CharMatcher ADDRESS_SYNTAX =
            CharMatcher.anyOf(",;:<>()\"\\").or(CharMatcher.javaIsoControl());

    private Mail() {}

    static MimeMessage compose(SmtpNotifier mail, TaskContext task, MailServer server)
            throws MessagingException, IOException {
        MimeMessage message = new MimeMessage(server.session());
        message.addFrom(addresses(List.of(mail.fromEmail() == null ? Code.of(server.sender()) : mail.fromEmail())));
        message.addRecipients(RecipientType.TO, addresses(mail.to()));
        message.addRecipients(RecipientType.CC, addresses(mail.cc()));
        message.addRecipients(RecipientType.BCC, addresses(mail.bcc()));
        if (message.getAllRecipients() == null) {
            throw new TaskFailure("the e-mail has no recipient; give an address in to");
        }
        if (mail.subject() == null) {
            server.refuseTemplate("subject");
        }
        message.setSubject(
                mail.subject() == null
                        ? Wording.headline(task)
                        : Wording.oneLine(mail.subject().text()),
                CHARSET);
        for (Map.Entry<String, Code> header : mail.customHeaders().entrySet()) {
            String name = token(header.getKey(), "a header's name");
            String value =
                    MimeUtility.encodeText(Wording.oneLine(header.getValue().text()), CHARSET, null);
            message.setHeader(name, MimeUtility.fold(name.length() + 2, value));
        }
        if (mail.htmlContent() == null) {
            server.refuseTemplate("html_content");
        }
        message.setContent(content(mail, task));
        return message;
    }

    private static MimeMultipart content(SmtpNotifier mail, TaskContext task) throws MessagingException, IOException {
        MimeMultipart content = new MimeMultipart(token(mail.mimeSubtype(), "mime_subtype"));
        MimeBodyPart body = new MimeBodyPart();
        Code html = requireNonNullElse(mail.htmlContent(), Wording.summary(task));
        body.setText(
                Wording.escaped(html, HtmlEscapers.htmlEscaper()::escape),
                token(mail.mimeCharset(), "mime_charset"),
                "html");
        content.addBodyPart(body);
        for (String name : mail.files()) {
            Path file = task.dag().folder().resolve(name);
            if (!Files.isRegularFile(file)) {
                throw new TaskFailure("there is no file '" + name + "' to attach");
            }
            MimeBodyPart attachment = new MimeBodyPart();
            // Base64 keeps a text file's line endings as they are.
            attachment.attachFile(file.toFile(), "application/octet-stream", "base64");
            String shown = Wording.oneLine(file.toFile().getName());
            attachment.setFileName(shown);
            attachment.setContentID("<" + MimeUtility.encodeText(shown, CHARSET, null) + ">");
            content.addBodyPart(attachment);
        }
        return content;
    }

    private static InternetAddress[] addresses(List<Code> lists) throws IOException {
        List<InternetAddress> addresses = new ArrayList<>();
        for (Code list : lists) {
            String text = Wording.oneLine(Wording.escaped(list, Mail::withinOneAddress));
            try {
                addresses.addAll(List.of(InternetAddress.parse(text.replace(';', ','), true)));
            } catch (AddressException e) {
                throw new TaskFailure("'" + text + "' is not a list of e-mail addresses: " + e.getMessage(), e);
            }
        }
        for (InternetAddress address : addresses) {
            // A parsed name is sent as it came, which is wrong for one that is not ASCII.
            address.setPersonal(address.getPersonal(), CHARSET);
        }
        return addresses.toArray(InternetAddress[]::new);
    }

    private static String withinOneAddress(String data) {
        if (ADDRESS_SYNTAX.matchesAnyOf(data)) {
            throw new TaskFailure("a value from conf, XCom or an event may fill only one plain e-mail address;"
                    + " pass a list, or add `| safe` if the value is trusted");
        }
        return data;
    }

    private static String token(String text, String what) {
        if (!TOKEN.matcher(text).matches()) {
            throw new TaskFailure(what + " may hold only letters, digits and hyphens");
        }
        return text;
    }
}
