package io.hermes.connectors.email;

import com.google.common.base.CharMatcher;
import io.hermes.crds.executor.EmailExecutor;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who gets a mail. */
public record Recipients(List<InternetAddress> to, List<InternetAddress> cc) {
    private static final CharMatcher SYNTAX = CharMatcher.anyOf(",;:<>()\"\\").or(CharMatcher.javaIsoControl());
    private static final CharMatcher PRINTABLE = CharMatcher.inRange('!', '~');

    /**
     * The executor's own recipients.
     *
     * @throws IllegalArgumentException if one is not an address
     */
    public static Recipients of(EmailExecutor spec) {
        return new Recipients(parse(String.join(",", spec.to())), List.of());
    }

    /** Puts an action's {@code to} and {@code cc} in their place. One expression can give one address, and never a second. */
    public Recipients render(Scope scope, Map<String, Template> params) {
        List<InternetAddress> chosen = params.containsKey("to") ? addresses(params.get("to"), scope) : to;
        if (chosen.isEmpty()) {
            throw new TemplateException("params.to", "gave no recipient; set it, or the executor's email.to");
        }
        return new Recipients(chosen, addresses(params.get("cc"), scope));
    }

    private static List<InternetAddress> addresses(@Nullable Template template, Scope scope) {
        if (template == null) {
            return List.of();
        }
        try {
            return parse(template.render(scope, value -> {
                if (SYNTAX.matchesAnyOf(value) || CharMatcher.is('@').countIn(value) > 1) {
                    throw new IllegalArgumentException("a value is not one plain address or name");
                }
                return value;
            }));
        } catch (IllegalArgumentException e) {
            throw new TemplateException(template.toString(), "gave no valid recipients: " + e.getMessage());
        }
    }

    /** Reads addresses that are separated by commas, each with an optional name. */
    public static List<InternetAddress> parse(String text) {
        try {
            InternetAddress[] addresses = InternetAddress.parse(text);
            for (InternetAddress address : addresses) {
                address.validate();
                if (!PRINTABLE.matchesAllOf(address.getAddress())) {
                    throw new AddressException("an address must be ASCII");
                }
            }
            return List.of(addresses);
        } catch (AddressException e) {
            throw new IllegalArgumentException("\"" + text + "\" is not a mail address (" + e.getMessage() + ")", e);
        }
    }
}
