package io.hermes.connectors.sqs;

import static io.hermes.testkit.Endpoints.eventually;

import io.hermes.crds.SecretRef;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.Manifests;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.collect.poll.Feed;
import io.hermes.runtime.execute.Rig;
import io.hermes.runtime.net.HostGuard;
import io.hermes.testkit.Yaml;
import io.hermes.testkit.brokers.Sqs;
import java.util.ArrayList;
import java.util.List;

/** The one ElasticMQ of this JVM, which ends with it. */
final class Queues {
    static final Sqs SQS = new Sqs();
    static final Secrets SECRETS = Manifests.parse("secret", SQS.secret()).secrets();

    private Queues() {}

    static Rig rig() {
        var rig = new Rig();
        for (String key : List.of("user", "password", "crt", "key")) {
            rig.secretsByKey.put(key, SECRETS.text(new SecretRef("sqs", key)));
        }
        return rig;
    }

    static SqsSource source(String collector) {
        var spec = Rules.parse(Yaml.collector("in", collector)).collector("in").orElseThrow();
        return new SqsSource("in", spec.sqs(), SECRETS, HostGuard.NONE);
    }

    /** Polls until something comes, and does not acknowledge it. */
    static List<Message> next(Feed feed) {
        return eventually().until(() -> feed.poll().messages(), found -> !found.isEmpty());
    }

    static List<Message> take(String collector, int count) throws Exception {
        SqsSource source = source(collector);
        List<Message> messages = new ArrayList<>();
        try (Feed feed = source.open()) {
            while (messages.size() < count) {
                messages.addAll(next(feed));
                feed.acknowledge();
            }
        } finally {
            source.shutDown();
        }
        return messages;
    }
}
