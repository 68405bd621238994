package io.hermes.connectors.sqs;

import io.hermes.crds.executor.SqsExecutor;
import io.hermes.rules.event.SenderAttributes;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.Outgoing;
import io.hermes.runtime.broker.Target;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.http.HttpConnections;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Sends to SQS. A message has its group as its key, and its id for deduplication as its tag. */
final class SqsTarget implements Target {
    private final String name;
    private final QueueUrl queue;
    private final SqsService service;
    private final SqsTemplates templates;

    SqsTarget(SqsExecutor spec, ExecutorContext context) {
        name = context.name();
        queue = QueueUrl.parse(spec.queueUrl());
        service = new SqsService(
                queue, spec.aws(), spec.tls(), context.secrets(), () -> HttpConnections.sharedIn(context));
        templates = new SqsTemplates(spec);
    }

    @Override
    public Broker broker() {
        return service;
    }

    @Override
    public Outgoing render(Call call) {
        // In the order in which they get attributes of their own.
        Map<String, String> own = new LinkedHashMap<>(Map.of("Idempotency-Key", call.idempotencyKey()));
        own.putAll(new TreeMap<>(call.headers()));
        own.putAll(SenderAttributes.headers(call.event()));
        SqsTemplates.Rendered message = templates.render(call.scope(), call.params(), call.body(), own);
        return new Outgoing(
                message.address().topic(),
                SqsMessages.id(call.idempotencyKey()),
                message.address().key(),
                message.address().headers(),
                message.body(),
                call.event(),
                call.turn());
    }

    /** SQS may fail one message of a request and write those after it. */
    @Override
    public boolean keepsOrderInFlight() {
        return false;
    }

    @Override
    public Producer connect(Duration timeout) {
        return new SqsProducer(name, service, queue, timeout);
    }
}
