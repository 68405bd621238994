package io.hermes.connectors.sqs;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.executor.SqsExecutor;
import io.hermes.rules.kind.AwsChecks;
import io.hermes.rules.kind.BrokerChecks;
import io.hermes.rules.kind.BrokerPreview;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.MessageKey;
import io.hermes.rules.kind.PodAccess;
import io.hermes.rules.template.HttpTemplate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Sends to an SQS queue. */
public final class SqsExecutorKind implements ExecutorKind<SqsExecutor> {
    @Override
    public String name() {
        return "sqs";
    }

    @Override
    public Class<SqsExecutor> specClass() {
        return SqsExecutor.class;
    }

    @Override
    public List<String> params() {
        return List.of("topic", "key", "headers.*");
    }

    @Override
    public List<String> templateFields() {
        return List.of("key", "headers.*");
    }

    @Override
    public void check(Checks settings) {
        QueueUrl.check(settings);
        settings.texts(
                url -> Checks.require(
                        QueueUrl.parse(url).hasAccount(), "write the id of the queue's account before its name"),
                "queueUrl");
        BrokerChecks.headers(settings, SqsExecutorKind::checkHeaderName);
        settings.nodes("headers", (field, headers) -> checkHeaderCount(names(headers)));
        settings.whole((field, all) -> settings.texts(key -> checkHasGroups(all), "key"));
    }

    @Override
    public void checkParam(JsonNode settings, String name, String value) {
        BrokerChecks.headerParam(name, SqsExecutorKind::checkHeaderName);
        if (name.equals("key")) {
            checkHasGroups(settings);
        }
    }

    @Override
    public void checkParams(JsonNode settings, JsonNode params) {
        checkHeaderCount(Stream.concat(
                names(settings.path("headers")),
                names(params)
                        .filter(name -> name.startsWith(HttpTemplate.HEADERS))
                        .map(name -> name.substring(HttpTemplate.HEADERS.length()))));
    }

    private static Stream<String> names(JsonNode object) {
        return object.propertyStream().map(field -> field.getKey().toLowerCase(Locale.ROOT));
    }

    private static void checkHeaderCount(Stream<String> names) {
        long count =
                names.filter(name -> !name.equals("content-type")).distinct().count();
        Checks.require(
                count <= SqsMessages.MAX_HEADERS,
                "there are " + count + " headers, and an SQS message has room for " + SqsMessages.MAX_HEADERS
                        + "; put the others in the body");
    }

    private static void checkHasGroups(JsonNode settings) {
        Checks.require(
                QueueUrl.isFifo(settings.path("queueUrl").asText()),
                "a standard queue keeps no order by key; remove the key, or use a queue whose name ends in .fifo");
    }

    private static void checkHeaderName(String name) {
        BrokerChecks.headerName(name);
        Checks.require(
                !name.equalsIgnoreCase(SqsMessages.ENCODING) && !name.equalsIgnoreCase(SqsMessages.OVERFLOW),
                "Hermes sets the header " + name + " itself; choose another name");
        Checks.require(
                SqsMessages.isAttributeName(name),
                "SQS takes no attribute named \"" + name
                        + "\"; use letters, digits, _, - and single dots between them, and do not start with AWS. or Amazon.");
    }

    /** A standard queue would lose the order, so none is kept on the way to it. */
    @Override
    public Optional<MessageKey> messageKey(SqsExecutor settings) {
        return QueueUrl.isFifo(settings.queueUrl())
                ? Optional.of(new SqsTemplates(settings).broker()::key)
                : Optional.empty();
    }

    @Override
    public ExecutorPreview preview(SqsExecutor settings) {
        var templates = new SqsTemplates(settings);
        var preview = new BrokerPreview(templates.broker(), "queue");
        return call -> preview.show(
                call,
                templates
                        .render(call.scope(), call.params(), call.body(), Map.of())
                        .address());
    }

    @Override
    public Set<PodAccess> podAccess(SqsExecutor settings) {
        return AwsChecks.podAccess(settings.aws());
    }

    @Override
    public String summary(String resource, SqsExecutor settings) {
        return "sqs " + QueueUrl.lastPart(settings.queueUrl());
    }
}
