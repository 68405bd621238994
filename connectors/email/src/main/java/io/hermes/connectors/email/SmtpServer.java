package io.hermes.connectors.email;

import com.google.common.base.Throwables;
import io.hermes.crds.executor.EmailExecutor;
import io.hermes.crds.executor.EmailExecutor.Security;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.execute.NetworkFailures;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.TlsContexts;
import io.hermes.runtime.net.HostGuard;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.eclipse.angus.mail.smtp.SMTPSenderFailedException;
import org.jspecify.annotations.Nullable;

/** Hands mails to one SMTP server, each over a connection of its own. */
final class SmtpServer {
    private final EmailExecutor spec;
    private final @Nullable String password;
    private final Session session;
    private final HostGuard guard;

    SmtpServer(EmailExecutor spec, String sendersDomain, Secrets secrets, HostGuard guard) {
        this.guard = guard;
        this.spec = spec;
        this.password = spec.passwordSecretRef() == null ? null : secrets.text(spec.passwordSecretRef());
        var settings = new Properties();
        // A channel closes when its thread is interrupted, which is how a timeout ends the exchange.
        settings.setProperty("mail.smtp.usesocketchannels", "true");
        settings.setProperty("mail.smtp.quitwait", "false");
        // Relays refuse a greeting that is no domain, as "localhost" and a pod's name are not.
        settings.setProperty("mail.smtp.localhost", Objects.requireNonNullElse(spec.heloName(), sendersDomain));
        if (spec.security() != Security.None) {
            boolean upgrades = spec.security() == Security.StartTls;
            settings.setProperty("mail.smtp.starttls.enable", Boolean.toString(upgrades));
            settings.setProperty("mail.smtp.starttls.required", Boolean.toString(upgrades));
            settings.setProperty("mail.smtp.ssl.enable", Boolean.toString(!upgrades));
            settings.setProperty("mail.smtp.ssl.checkserveridentity", "true");
            // Or else a failed handshake is tried again with the system's authorities.
            settings.setProperty("mail.smtp.socketFactory.fallback", "false");
            settings.put(
                    "mail.smtp.ssl.socketFactory",
                    new NamingSockets(TlsContexts.of(spec.tls(), secrets).getSocketFactory(), spec.host()));
        }
        this.session = Session.getInstance(settings);
    }

    Session session() {
        return session;
    }

    /** Blocks. If one recipient is refused, nobody gets the mail, so a retry repeats nothing. */
    Outcome send(MimeMessage mail) {
        boolean accepted = false;
        try (Transport transport = session.getTransport("smtp")) {
            guard.checkHosts(List.of(spec.host()));
            transport.connect(spec.host(), spec.port(), spec.username(), password);
            transport.sendMessage(mail, mail.getAllRecipients());
            accepted = true;
            return Outcome.succeeded();
        } catch (HostGuard.RefusedException e) {
            return Outcome.failed(HostGuard.REASON, String.valueOf(e.getMessage()));
        } catch (MessagingException e) {
            return accepted ? Outcome.succeeded() : judge(e);
        }
    }

    private Outcome judge(MessagingException failure) {
        String server = spec.host() + ":" + spec.port();
        if (failure instanceof AuthenticationFailedException) {
            return Outcome.unreachable("AuthenticationFailed", server + " refused the login: " + said(failure));
        }
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            int code = replyCode(cause);
            if (code >= 400) {
                String message = server + " answered " + said(cause);
                return code >= 500 ? Outcome.failed("SMTP " + code, message) : Outcome.retry("SMTP " + code, message);
            }
            if (cause instanceof IOException) {
                return NetworkFailures.outcome(server, cause);
            }
        }
        return Outcome.unreachable("SmtpFailed", server + " did not take the mail: " + said(failure));
    }

    private static int replyCode(Throwable failure) {
        if (failure instanceof SMTPAddressFailedException recipient) {
            return recipient.getReturnCode();
        }
        if (failure instanceof SMTPSenderFailedException sender) {
            return sender.getReturnCode();
        }
        return failure instanceof SMTPSendFailedException mail ? mail.getReturnCode() : 0;
    }

    private static String said(Throwable failure) {
        return String.valueOf(failure.getMessage()).strip();
    }
}
