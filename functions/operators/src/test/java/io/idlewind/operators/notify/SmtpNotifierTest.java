package io.idlewind.operators.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.idlewind.operators.TestDag;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmtpNotifierTest {
    private static final String PLAIN = "disable_ssl=true&disable_tls=true";
    private static final String SEND = "operator: EmailOperator\nto: ops@example.com";

    private final GreenMail server = new GreenMail(new ServerSetup[] {
        new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_SMTP).startTlsEnabled(false),
        new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_SMTPS)
    });

    @TempDir
    Path folder;

    @BeforeEach
    void start() {
        server.start();
        server.setUser("etl@example.com", "etl@example.com", "made-up-1");
    }

    @AfterEach
    void stop() {
        server.stop();
    }

    private TestDag dag(int port, String extras) {
        return new TestDag(folder)
                .connection("smtp_default", "smtp://etl%40example.com:made-up-1@127.0.0.1:" + port + "?" + extras);
    }

    private TestDag dag() {
        return dag(server.getSmtp().getPort(), PLAIN);
    }

    private static Part part(MimeMessage message, int index) throws Exception {
        return ((Multipart) message.getContent()).getBodyPart(index);
    }

    @Test
    void anAddressAloneIsEnoughToBeToldOfAFailure() throws Exception {
        dag().runTask("operator: WaitSensor\ntime_to_wait: 5\ntimeout: 1\nemail: ops@example.com")
                .failure();

        assertThat(server.getReceivedMessages()).hasSize(1);
        MimeMessage message = server.getReceivedMessages()[0];
        assertThat(message.getSubject()).isEqualTo("[Idlewind] test.only failed");
        assertThat(message.getFrom()).containsExactly(new InternetAddress("etl@example.com"));
        assertThat((String) part(message, 0).getContent()).contains("timed out");
    }

    @Test
    void dataStaysTextInTheBodyAndHeaders() throws Exception {
        dag().conf("note", "<b>결산</b>\r\nBcc: other@example.com")
                .file("mail.html", "<p>{{ dag_run.conf.note }}</p>")
                .file("report.csv", "a\nb\n")
                .runTask("""
                        operator: EmailOperator
                        to: 'Zoë <zoe@example.com>; al@example.com'
                        bcc: [audit@example.com]
                        subject: '{{ dag_run.conf.note }}'
                        html_content: mail.html
                        files: [report.csv]
                        custom_headers: {X-Note: '{{ dag_run.conf.note }}'}
                        """)
                .result();

        assertThat(server.getReceivedMessages()).hasSize(3);
        MimeMessage message = server.getReceivedMessages()[0];
        assertThat(message.getSubject()).isEqualTo("<b>결산</b> Bcc: other@example.com");
        assertThat(message.getHeader("Bcc")).isNull();
        assertThat(((InternetAddress) message.getAllRecipients()[0]).getPersonal())
                .isEqualTo("Zoë");
        assertThat((String) part(message, 0).getContent()).startsWith("<p>&lt;b&gt;결산&lt;/b&gt;");
        assertThat(part(message, 1).getFileName()).isEqualTo("report.csv");
        assertThat(part(message, 1).getInputStream()).hasBinaryContent("a\nb\n".getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a@example.com, b@example.com", "a@example.com\r\nBcc: b@example.com"})
    void dataCannotAddARecipient(String to) {
        assertThat(dag().conf("to", to)
                        .runTask("operator: EmailOperator\nto: '{{ dag_run.conf.to }}'")
                        .failure())
                .contains("only one plain e-mail address");
        assertThat(server.getReceivedMessages()).isEmpty();
    }

    @Test
    void nothingIsSentInTheClearUnlessBothKindsOfTlsAreDisabled() {
        assertThat(dag(server.getSmtp().getPort(), "disable_ssl=true")
                        .runTask(SEND)
                        .failure())
                .contains("STARTTLS");
        assertThat(server.getReceivedMessages()).isEmpty();
    }

    @Test
    void theServersCertificateIsCheckedUnlessTheConnectionSaysOtherwise() {
        int port = server.getSmtps().getPort();

        assertThat(dag(port, "timeout=20").runTask(SEND).failure()).contains("certification path");
        dag(port, "ssl_context=none").runTask(SEND).result();
        assertThat(server.getReceivedMessages()).hasSize(1);
    }

    @Test
    void oneRefusedAddressDoesNotKeepTheMailFromTheOthers() throws Exception {
        try (ServerSocket picky = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            FutureTask<List<String>> heard = new FutureTask<>(() -> refuseGone(picky));
            new Thread(heard).start();
            TestDag.Task task = dag(picky.getLocalPort(), PLAIN).runTask(SEND + ", gone@example.com");

            task.result();
            assertThat(task.log()).contains("only to [ops@example.com]", "550");
            assertThat(heard.get(1, TimeUnit.MINUTES)).containsSubsequence("RCPT TO:<ops@example.com>", "DATA", ".");
        }
    }

    /** Just enough SMTP to refuse one recipient, which GreenMail cannot. */
    private static List<String> refuseGone(ServerSocket server) throws IOException {
        try (Socket client = server.accept()) {
            BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
            client.getOutputStream().write("220 ready\r\n".getBytes(UTF_8));
            List<String> heard = new ArrayList<>();
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                boolean inBody = heard.contains("DATA") && !heard.contains(".") && !line.equals(".");
                heard.add(line);
                if (!inBody) {
                    String status = line.equals("DATA") ? "354" : line.contains("gone@") ? "550" : "250";
                    client.getOutputStream().write((status + " noted\r\n").getBytes(UTF_8));
                }
            }
            return heard;
        }
    }

    @Test
    void aWrongPasswordIsAFailureThatNamesTheConnection() {
        server.setUser("etl@example.com", "etl@example.com", "changed");

        assertThat(dag().runTask(SEND).failure()).contains("smtp_default", "535");
    }
}
