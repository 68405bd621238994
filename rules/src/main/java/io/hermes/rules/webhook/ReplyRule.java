package io.hermes.rules.webhook;

import io.hermes.crds.collector.Respond;
import io.hermes.crds.collector.sender.Place;
import io.hermes.rules.event.Message;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.TemplateException;
import io.hermes.rules.webhook.Refusal.Reason;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A handshake or an answer of a provider: when it applies, and what it says. */
record ReplyRule(@Nullable Location ifPresent, @Nullable Expression when, ReplyTemplate respond) {

    static ReplyRule compile(@Nullable Place ifPresent, @Nullable String when, Respond respond) {
        return new ReplyRule(
                Location.of(ifPresent), when == null ? null : Expression.compile(when), ReplyTemplate.compile(respond));
    }

    /** Events seldom have the fields that {@code when} reads, so its failure means no. */
    boolean applies(RequestValues request, Message message) throws Refusal {
        if (ifPresent != null && ifPresent.first(request) == null) {
            return false;
        }
        try {
            return when == null || when.test(request.scope(message));
        } catch (TemplateException notThis) {
            return false;
        }
    }

    Reply render(RequestValues request, Message message, Map<String, Object> steps) throws Refusal {
        try {
            return respond.render(request.scope(message).with("steps", steps));
        } catch (TemplateException e) {
            throw new Refusal(Reason.BAD_REQUEST, "The request lacks what its answer needs: " + e.expression() + ".");
        }
    }
}
