package io.hermes.connectors.sqs;

import io.hermes.crds.Durations;
import io.hermes.crds.collector.SqsCollector;
import io.hermes.rules.event.Message;
import io.hermes.rules.kind.AwsChecks;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.rules.kind.PodAccess;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Consumes an SQS queue. */
public final class SqsCollectorKind implements CollectorKind<SqsCollector> {
    @Override
    public String name() {
        return "sqs";
    }

    @Override
    public Class<SqsCollector> specClass() {
        return SqsCollector.class;
    }

    @Override
    public void check(Checks settings) {
        QueueUrl.check(settings);
        settings.texts(SqsCollectorKind::checkVisibility, "visibilityTimeout");
    }

    private static void checkVisibility(String text) {
        Duration time = Durations.parse(text);
        Checks.require(
                time.compareTo(Duration.ofSeconds(2)) >= 0 && time.compareTo(Duration.ofHours(12)) <= 0,
                text + " is out of range; write a time from 2s to 12h");
    }

    @Override
    public List<Message> messages(SqsCollector settings, Message sample) {
        return Notices.unwrap(sample, settings);
    }

    @Override
    public Set<PodAccess> podAccess(SqsCollector settings) {
        return AwsChecks.podAccess(settings.aws());
    }

    @Override
    public String summary(String resource, SqsCollector settings) {
        return "sqs " + QueueUrl.lastPart(settings.queueUrl());
    }
}
