package io.hermes.runtime.collect.webhook;

import io.hermes.rules.event.Scope;
import io.hermes.rules.template.TemplateException;
import io.hermes.rules.webhook.ReplyTemplate;
import io.hermes.runtime.store.Receipt;
import java.util.List;
import java.util.Objects;

/** A collector's {@code respond}, which stands in for receipts that report no failure. */
record OwnAnswer(ReplyTemplate template) {
    /** @param whole the request, for one that held no event */
    Answer of(List<Receipt> receipts, boolean asList, Scope whole) {
        Answer plain = Answer.of(receipts, asList);
        if (plain.status() >= 300 || (plain.status() == 202 && template.reads("steps"))) {
            return plain;
        }
        List<Scope> scopes = receipts.stream()
                .map(receipt -> Objects.requireNonNullElse(receipt.scope(), whole))
                .toList();
        try {
            return Answer.of(
                    template.render(scopes.isEmpty() ? whole.with("events", List.of()) : Scope.ofBatch(scopes)));
        } catch (TemplateException e) {
            // The event is stored, so this is no failure. The cause could quote a target's answer, and is left out.
            String note = "The collector's respond fails at " + e.expression() + ", so this receipt stands in.";
            return Answer.of(
                    receipts.stream()
                            .map(receipt -> receipt.with(receipt.status(), (receipt.detail() + " " + note).strip()))
                            .toList(),
                    asList);
        }
    }
}
