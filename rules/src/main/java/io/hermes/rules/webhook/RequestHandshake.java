package io.hermes.rules.webhook;

import io.hermes.crds.collector.Handshake;
import io.hermes.rules.event.Scope;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.TemplateException;
import java.util.Optional;

/** A compiled {@code handshake}. */
public record RequestHandshake(Expression when, ReplyTemplate respond, boolean unsigned) {
    /** Compiles a spec that has been admitted. */
    public static RequestHandshake compile(Handshake spec) {
        return new RequestHandshake(
                Expression.compile(spec.when()), ReplyTemplate.compile(spec.respond()), spec.unsigned());
    }

    /**
     * The answer, if the request is this handshake. Events seldom have the fields that {@code when} reads, so its failure
     * means no.
     *
     * @throws TemplateException if it is the handshake, and the answer cannot be rendered
     */
    public Optional<Reply> answer(Scope request) {
        try {
            if (!when.test(request)) {
                return Optional.empty();
            }
        } catch (TemplateException notAHandshake) {
            return Optional.empty();
        }
        return Optional.of(respond.render(request));
    }
}
