package io.hermes.rules.webhook;

import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.collector.WebhookCollector;
import io.hermes.rules.event.BodyFormat;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.CollectorKind;

/** Takes HTTP requests. */
public final class WebhookKind implements CollectorKind<WebhookCollector> {
    @Override
    public String name() {
        return "webhook";
    }

    @Override
    public Class<WebhookCollector> specClass() {
        return WebhookCollector.class;
    }

    @Override
    public void check(Checks settings) {
        settings.texts(WebhookKind::checkPath, "path")
                .texts(BodyFormat::charset, "charset")
                .texts(AddressRanges::check, "allowFrom.*");
        VerifyChecks.check(settings.inside("verify"));
        ReplyTemplate.check(settings.inside("respond"), true);
        ReplyTemplate.check(settings.inside("handshake").inside("respond"), false);
    }

    private static void checkPath(String path) {
        Checks.require(!(path + "/").startsWith("/queues/"), "/queues is where consumers pull; choose another path");
        Checks.require(!path.matches(".*(//|/\\.\\.?(/|$)).*"), "a path cannot hold //, . or .. as a segment");
        Checks.require(
                !path.equals("/*") && !path.equals("/hooks/*"),
                path
                        + " would take the events of every collector that is missing or refused; write a longer path, such as /hooks/shop/*");
    }

    @Override
    public String summary(String resource, WebhookCollector settings) {
        return requireNonNullElse(settings.path(), WebhookCollector.defaultPath(resource));
    }
}
