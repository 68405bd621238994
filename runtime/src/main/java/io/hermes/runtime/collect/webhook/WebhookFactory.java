package io.hermes.runtime.collect.webhook;

import io.hermes.crds.collector.WebhookCollector;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.rules.webhook.WebhookKind;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;

public final class WebhookFactory implements CollectorFactory<WebhookCollector> {
    @Override
    public CollectorKind<WebhookCollector> kind() {
        return new WebhookKind();
    }

    @Override
    public Collector create(WebhookCollector settings, CollectorContext context) {
        return context.hooks().collector(context.name(), context.spec(), context.secrets(), context.guard());
    }
}
