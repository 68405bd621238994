package io.hermes.testkit.brokers.server;

import io.hermes.testkit.SelfSigned;
import io.hermes.testkit.brokers.Inbox;
import io.hermes.testkit.brokers.Published;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.server.SMTPServer;

/** SubEtha's SMTP server. Arguments: a folder with tls.crt and tls.key, a port and a password. */
public final class MailServer implements Orders {
    private final Inbox inbox;
    private volatile String password;

    private MailServer(Path folder, int port, String password) throws Exception {
        this.password = password;
        inbox = new Inbox(folder);
        SMTPServer.port(port)
                .bindAddress(InetAddress.getLoopbackAddress())
                .hostName("mail.example.com")
                .insertReceivedHeaders(false)
                .requireTLS()
                .startTlsSocketFactory(new SelfSigned(folder).context())
                .requireAuth()
                .authenticationHandlerFactory(new EasyAuthenticationHandlerFactory((user, given, session) -> {
                    if (!given.equals(this.password)) {
                        throw new LoginFailedException();
                    }
                }))
                .messageHandler((session, from, to, mail) -> take(to.replaceFirst("@.*", ""), mail))
                .build()
                .start();
    }

    public static void main(String[] arguments) {
        Orders.obey(() -> new MailServer(Path.of(arguments[0]), Integer.parseInt(arguments[1]), arguments[2]));
    }

    private void take(String mailbox, byte[] mail) throws RejectException {
        if (!inbox.has(mailbox)) {
            throw new RejectException(450, "no mailbox " + mailbox);
        } else if (mail.length > Inbox.LARGEST) {
            throw new RejectException(552, "too large");
        }
        try {
            var text = (String) new MimeMessage(null, new ByteArrayInputStream(mail)).getContent();
            inbox.add(mailbox, Published.of(text.strip()));
        } catch (IOException | MessagingException e) {
            throw new RejectException(451, e.toString());
        }
    }

    @Override
    public void createTopic(String name) throws IOException {
        inbox.create(name);
    }

    @Override
    public void changePassword(String password) {
        this.password = password;
    }
}
