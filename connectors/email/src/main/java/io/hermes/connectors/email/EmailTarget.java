package io.hermes.connectors.email;

import com.google.common.html.HtmlEscapers;
import io.hermes.crds.executor.EmailExecutor;
import io.hermes.crds.executor.Message.Format;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.render.Markup;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Destinations;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Workers;
import io.hermes.runtime.execute.message.Messages;
import io.hermes.runtime.execute.message.Notice;
import io.hermes.runtime.net.HostGuard;
import jakarta.mail.Address;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.UncheckedIOException;
import java.io.UnsupportedEncodingException;
import java.time.Clock;
import java.util.Date;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The email executor. */
final class EmailTarget implements Executor {
    private static final int LONGEST_TEXT = 1 << 20;

    private final InternetAddress from;
    private final Recipients byDefault;
    private final Messages messages;
    private final SmtpServer server;
    private final Clock clock;
    private final Workers workers;

    EmailTarget(String name, EmailExecutor spec, Secrets secrets, Clock clock, HostGuard guard) {
        List<InternetAddress> senders = Recipients.parse(spec.from());
        if (senders.size() != 1) {
            throw new IllegalArgumentException("email.from must be one address, and is \"" + spec.from() + "\"");
        }
        this.from = senders.get(0);
        this.byDefault = Recipients.of(spec);
        this.messages = new Messages(
                new EmailKind().templates(spec),
                (value, format) ->
                        format == Format.Html ? HtmlEscapers.htmlEscaper().escape(value) : value,
                Markup.NONE);
        this.server = new SmtpServer(spec, domainOf(from), secrets, guard);
        this.clock = clock;
        this.workers = new Workers("email-" + name);
    }

    @Override
    public CompletableFuture<List<Outcome>> execute(List<Call> calls) {
        return messages.send(
                calls,
                call -> byDefault.render(call.scope(), call.params()),
                (recipients, notice, group) ->
                        workers.run(() -> server.send(mail(recipients, notice, Destinations.idempotencyKey(group)))));
    }

    private static String domainOf(InternetAddress sender) {
        return sender.getAddress().substring(sender.getAddress().lastIndexOf('@') + 1);
    }

    private MimeMessage mail(Recipients recipients, Notice notice, String key) throws MessagingException {
        var mail = new MimeMessage(server.session()) {
            // A repeated mail keeps its id, by which mailboxes drop it.
            @Override
            protected void updateMessageID() throws MessagingException {
                setHeader("Message-ID", "<" + key + "@" + domainOf(from) + ">");
            }
        };
        mail.setFrom(encoded(from));
        mail.setRecipients(RecipientType.TO, encoded(recipients.to()));
        mail.setRecipients(RecipientType.CC, encoded(recipients.cc()));
        mail.setSubject(notice.title().line(), "UTF-8");
        mail.setSentDate(Date.from(clock.instant()));
        mail.setHeader("Auto-Submitted", "auto-generated");
        mail.setText(notice.text(LONGEST_TEXT), "UTF-8", notice.format() == Format.Html ? "html" : "plain");
        mail.saveChanges();
        return mail;
    }

    private static Address[] encoded(List<InternetAddress> addresses) {
        return addresses.stream().map(EmailTarget::encoded).toArray(Address[]::new);
    }

    /** A name that is not ASCII goes as an encoded word. */
    private static InternetAddress encoded(InternetAddress address) {
        try {
            return new InternetAddress(address.getAddress(), address.getPersonal(), "UTF-8");
        } catch (UnsupportedEncodingException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        workers.close();
    }
}
