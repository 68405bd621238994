package io.hermes.rules.webhook;

import io.hermes.crds.collector.CollectorSpec;
import io.hermes.rules.event.Event;
import java.util.Map;
import java.util.Set;

/** What particular senders mean when they use an id twice. It is read from stored events, so it holds for old ones too. */
public final class Senders {
    private Senders() {}

    /**
     * Which of a sender's subscriptions an event was sent for, or empty. GitHub's delivery id names what happened, and
     * each App or webhook that hears of it gets a request of its own under that id.
     */
    public static String subscription(String id, Map<String, String> headers) {
        String delivery = headers.getOrDefault("x-github-delivery", "");
        return delivery.isEmpty() || !id.contains(delivery)
                ? ""
                : (headers.getOrDefault("x-github-hook-id", "") + " "
                                + headers.getOrDefault("x-github-hook-installation-target-id", ""))
                        .strip();
    }

    /**
     * Whether the event is news whenever the last one with its key had another id. An alert can fire, recover and fire
     * again under one start time, and the second firing is then byte for byte the first.
     */
    public static boolean reportsState(Event event) {
        return !event.key().isEmpty()
                && event.id().startsWith(event.key())
                && Set.of("/firing", "/resolved")
                        .contains(event.id().substring(event.key().length()));
    }

    /** Some providers count their retries in the body, and an alert is sent again with fresh annotations. */
    public static boolean repeatsDifferByDesign(CollectorSpec collector, Event event) {
        return (collector.webhook() != null
                        && Providers.repeatsDiffer(collector.webhook().verify()))
                || (event.body().payload() instanceof Map<?, ?> alert
                        && alert.get("fingerprint") instanceof String fingerprint
                        && alert.get("startsAt") instanceof String start
                        && event.id().contains(fingerprint)
                        && event.id().contains(start));
    }
}
