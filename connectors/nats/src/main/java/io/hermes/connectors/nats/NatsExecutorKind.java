package io.hermes.connectors.nats;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.executor.NatsExecutor;
import io.hermes.rules.kind.BrokerChecks;
import io.hermes.rules.kind.BrokerPreview;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.MessageKey;
import java.util.List;
import java.util.Optional;

/** Publishes to JetStream. */
public final class NatsExecutorKind implements ExecutorKind<NatsExecutor> {
    static final String MESSAGE_ID = "Nats-Msg-Id";

    @Override
    public String name() {
        return "nats";
    }

    @Override
    public Class<NatsExecutor> specClass() {
        return NatsExecutor.class;
    }

    @Override
    public List<String> params() {
        return List.of("subject", "headers.*");
    }

    @Override
    public List<String> templateFields() {
        return List.of("subject", "headers.*");
    }

    @Override
    public void check(Checks settings) {
        settings.texts(BrokerChecks::server, "servers.*").texts(NatsExecutorKind::checkSubject, "subject");
        BrokerChecks.headers(settings, NatsExecutorKind::checkHeaderName);
    }

    @Override
    public void checkParam(JsonNode settings, String name, String value) {
        if (name.equals("subject")) {
            checkSubject(value);
        }
        BrokerChecks.headerParam(name, NatsExecutorKind::checkHeaderName);
    }

    @Override
    public void checkParams(JsonNode settings, JsonNode params) {
        Checks.require(
                settings.has("subject") || params.has("subject"), "the executor names no subject; set params.subject");
    }

    private static void checkSubject(String template) {
        BrokerChecks.written(template, Subjects::checkForPublishing);
    }

    private static void checkHeaderName(String name) {
        BrokerChecks.headerName(name);
        Checks.require(
                !name.equalsIgnoreCase(MESSAGE_ID),
                "Hermes sets " + MESSAGE_ID + " to the idempotency key; choose another name");
        Checks.require(
                name.matches("[!-9;-~]+"),
                "\"" + name + "\" is not a header's name; use ASCII without spaces and colons");
    }

    @Override
    public Optional<MessageKey> messageKey(NatsExecutor settings) {
        return Optional.of((scope, params) -> "");
    }

    @Override
    public ExecutorPreview preview(NatsExecutor settings) {
        var templates = new NatsTemplates(settings);
        var preview = new BrokerPreview(templates.shared(), "subject");
        return call -> preview.show(call, templates.render(call.scope(), call.params(), null));
    }

    @Override
    public String summary(String resource, NatsExecutor settings) {
        return "nats "
                + requireNonNullElse(settings.subject(), settings.servers().get(0));
    }
}
