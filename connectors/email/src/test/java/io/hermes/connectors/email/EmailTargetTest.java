package io.hermes.connectors.email;

import static io.hermes.runtime.execute.Rig.run;
import static io.hermes.runtime.execute.Rig.verdict;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.icegreen.greenmail.util.ServerSetupTest;
import io.hermes.rules.event.Json;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Certificates;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rig;
import io.hermes.testkit.SelfSigned;
import jakarta.mail.internet.MimeMessage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmailTargetTest {
    private final Rig rig = new Rig();
    private final GreenMail server;

    EmailTargetTest() {
        ServerSetup smtp = ServerSetupTest.SMTP.dynamicPort();
        smtp.setServerStartupTimeout(60_000);
        server = new GreenMail(smtp);
        server.start();
    }

    @AfterEach
    void stop() {
        rig.close();
        server.stop();
    }

    private Executor email(int port, String settings) {
        return rig.executor(
                "{email: {host: 127.0.0.1, port: %d, from: '订单 <hermes@example.com>', to: [ops@example.com], %s}}"
                        .formatted(port, settings));
    }

    private Executor email(String settings) {
        return email(server.getSmtp().getPort(), "security: None, " + settings);
    }

    private Call note(String text, String... params) {
        return rig.call(Json.text(Map.of("text", text)), params);
    }

    @Test
    void aMailKeepsItsTextAndHasAStableId() throws Exception {
        Executor executor = email("templates: {default: {title: 'Re: ${payload.text}', text: '${payload.text}'}}");

        assertThat(verdict(run(executor, note("已付款 <1>")))).isEqualTo("SUCCEEDED");

        MimeMessage mail = server.getReceivedMessages()[0];
        assertThat(mail.getSubject()).isEqualTo("Re: 已付款 <1>");
        assertThat(mail.getContent().toString().strip()).isEqualTo("已付款 <1>");
        assertThat(mail.getHeader("From", ",")).startsWith("=?UTF-8?");
        assertThat(mail.getMessageID()).isEqualTo("<k1@example.com>");
    }

    @Test
    void eventTextAddsNoHeaderAndNoMarkup() throws Exception {
        Executor executor = email("templates: {default: {format: Html, text: '<p>${payload.text}</p>'}}");

        run(executor, note("a\r\nBcc: spy@example.com\r\n\r\n.\r\n<img>", "subject", "${payload.text}"));

        assertThat(server.getReceivedMessages()).hasSize(1);
        MimeMessage mail = server.getReceivedMessages()[0];
        assertThat(mail.getHeader("Bcc")).isNull();
        assertThat(mail.getSubject()).isEqualTo("a Bcc: spy@example.com . <img>");
        assertThat(mail.getContent().toString()).contains("&lt;img&gt;</p>");
    }

    @Test
    void anEventMayNameARecipient() throws Exception {
        run(email(""), note("ann@example.com", "to", "${payload.text}", "cc", "a@example.com, b@example.com"));

        assertThat(server.getReceivedMessages()).hasSize(3);
        assertThat(server.getReceivedMessages()[0].getHeader("To", ",")).isEqualTo("ann@example.com");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a@example.com, spy@example.com",
                "a@example.com spy@example.com",
                "a@example.com\r\nBcc: spy",
                "nobody",
                ""
            })
    void anEventCannotAddASecondRecipient(String to) {
        assertThat(verdict(run(email(""), note(to, "to", "${payload.text}")))).isEqualTo("FAILED TemplateFailed");
        assertThat(server.getReceivedMessages()).isEmpty();
    }

    @Test
    void aBatchIsOneDigestForEachAudience() throws Exception {
        Executor executor = email("templates: {default: {text: '${payload.text}'}}");

        run(executor, List.of(note("one"), note("other", "to", "ann@example.org"), note("two")));

        assertThat(server.getReceivedMessages()).hasSize(2);
        MimeMessage digest = server.getReceivedMessagesForDomain("ops@example.com")[0];
        assertThat(digest.getSubject()).isEqualTo("order.paid (and 1 more)");
        assertThat(digest.getContent().toString().lines()).containsExactly("one", "two");
    }

    @Test
    void byDefaultNothingGoesToAServerWithoutStartTls() {
        Outcome outcome = run(email(server.getSmtp().getPort(), ""), note("a"));

        assertThat(outcome.message()).contains("STARTTLS");
        assertThat(server.getReceivedMessages()).isEmpty();
    }

    @Test
    void cancellingEndsTheExchangeWithAHangingServer() throws IOException {
        try (var hanging = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var outcomes = email(hanging.getLocalPort(), "").execute(List.of(note("a")));
            try (Socket socket = hanging.accept()) {
                socket.setSoTimeout(60_000);
                outcomes.cancel(true);

                assertThat(socket.getInputStream().read()).isEqualTo(-1);
            }
        }
    }

    /** GreenMail has no STARTTLS and refuses no recipient, so this server is scripted. */
    @Test
    void overEitherKindOfTlsARefusalIsJudgedByItsCode(@TempDir Path folder) throws Exception {
        rig.secretsByKey.putAll(Certificates.make(folder));
        String trusting = "tls: {caSecretRef: {name: s, key: ec.crt}}, security: ";

        assertThat(converse(trusting + "StartTls", "550 no such user")).isEqualTo("FAILED SMTP 550");
        assertThat(converse(trusting + "Tls", "451 greylisted")).isEqualTo("RETRY SMTP 451");
        assertThat(converse("security: Tls", "250 ok")).isEqualTo("UNREACHABLE TlsFailed");
    }

    @ParameterizedTest
    @CsvSource({"'',example.com", "heloName: events.corp.test,events.corp.test"})
    void hermesGreetsWithADomainAndNamesAServerWithoutADot(String setting, String greeting, @TempDir Path folder)
            throws Exception {
        var own = SelfSigned.in(folder, "DNS:localhost");
        rig.secretsByKey.put("ca", own.certificate());
        try (var listener =
                own.context().getServerSocketFactory().createServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var unused = rig.executor("""
                    {email: {host: localhost, port: %d, from: hermes@example.com, to: [ops@example.com], security: Tls,
                     tls: {caSecretRef: {name: s, key: ca}}, %s}}""".formatted(listener.getLocalPort(), setting))
                    .execute(List.of(note("a")));
            try (var socket = (SSLSocket) listener.accept()) {
                say(socket, "220 ready");

                assertThat(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine())
                        .isEqualTo("EHLO " + greeting);
                assertThat(((ExtendedSSLSession) socket.getSession()).getRequestedServerNames())
                        .containsExactly(new SNIHostName("localhost"));
            }
        }
    }

    private String converse(String settings, String toRecipient) throws IOException {
        try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            var outcomes = email(listener.getLocalPort(), settings).execute(List.of(note("a")));
            try (Socket plain = listener.accept()) {
                boolean upgrades = settings.endsWith("StartTls");
                if (upgrades) {
                    say(plain, "220 ready", "250-hello\r\n250 STARTTLS", "220 go");
                }
                var secure =
                        (SSLSocket) Certificates.server(rig).getSocketFactory().createSocket(plain, null, true);
                say(secure, upgrades ? null : "220 ready", "250 hello", "250 ok", toRecipient, "250 reset");
                return verdict(outcomes.join().get(0));
            } catch (IOException handshakeRefused) {
                return verdict(outcomes.join().get(0));
            }
        }
    }

    /** Greets, and then answers a line with each reply. */
    private static void say(Socket socket, String greeting, String... replies) throws IOException {
        var lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        if (greeting != null) {
            socket.getOutputStream().write((greeting + "\r\n").getBytes(UTF_8));
        }
        for (String reply : replies) {
            lines.readLine();
            socket.getOutputStream().write((reply + "\r\n").getBytes(UTF_8));
        }
    }
}
