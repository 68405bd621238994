package io.hermes.connectors.nats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.net.PercentEscaper;
import io.hermes.crds.executor.NatsExecutor;
import io.hermes.rules.event.Scope;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.rules.render.RefusedException;
import io.hermes.rules.template.Template;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The subject and headers of a message, as the executor sends them and the preview shows them. */
final class NatsTemplates {
    private static final Pattern NOT_PRINTABLE = Pattern.compile("[^ -~]+");
    private static final PercentEscaper ESCAPER = new PercentEscaper("", false);

    private final Template subject;
    private final BrokerTemplates shared;

    NatsTemplates(NatsExecutor settings) {
        subject = Template.compile(requireNonNullElse(settings.subject(), ""));
        shared = new BrokerTemplates(null, null, "", settings.headers());
    }

    BrokerTemplates shared() {
        return shared;
    }

    /** A template that fails throws, and so does a subject that NATS cannot take. */
    BrokerTemplates.Address render(Scope scope, Map<String, Template> params, @Nullable String contentType) {
        Template chosen = params.getOrDefault("subject", subject);
        Map<String, Template> withTopic = new HashMap<>(params);
        withTopic.put("topic", chosen);
        BrokerTemplates.Address address = shared.render(scope, withTopic, contentType);
        try {
            Subjects.checkForPublishing(address.topic(), chosen.literals().get(0));
        } catch (IllegalArgumentException e) {
            throw new RefusedException(BrokerTemplates.REFUSED, String.valueOf(e.getMessage()));
        }
        address.headers().replaceAll((name, value) -> printable(value));
        return address;
    }

    // Through UTF-8, which has no lone surrogate for the escaper to refuse.
    private static String printable(String value) {
        return NOT_PRINTABLE
                .matcher(value)
                .replaceAll(run -> ESCAPER.escape(new String(run.group().getBytes(UTF_8), UTF_8)));
    }
}
