package io.hermes.connectors.email;

import io.hermes.crds.executor.EmailExecutor;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.MessageKind;
import io.hermes.rules.render.MessageTemplates;
import java.util.List;
import java.util.Set;

/** Sends mail over SMTP. */
public final class EmailKind implements MessageKind<EmailExecutor> {
    @Override
    public String name() {
        return "email";
    }

    @Override
    public Class<EmailExecutor> specClass() {
        return EmailExecutor.class;
    }

    @Override
    public List<String> params() {
        return List.of("template", "subject", "to", "cc");
    }

    @Override
    public MessageTemplates templates(EmailExecutor settings) {
        return new MessageTemplates(settings.templates(), "subject");
    }

    @Override
    public ExecutorPreview preview(EmailExecutor settings) {
        ExecutorPreview message = MessageKind.super.preview(settings);
        Recipients byDefault = Recipients.of(settings);
        return call -> {
            ExecutorPreview.Request request = message.render(call);
            var unused = byDefault.render(call.scope(), call.params());
            request.params().putAll(call.rendered(Set.of("to", "cc")::contains));
            return request;
        };
    }

    @Override
    public String summary(String resource, EmailExecutor settings) {
        return "email " + settings.host();
    }
}
