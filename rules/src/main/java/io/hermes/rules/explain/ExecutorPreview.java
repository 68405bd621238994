package io.hermes.rules.explain;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import io.hermes.crds.executor.ChatExecutor;
import io.hermes.crds.executor.EmailExecutor;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.crds.executor.HttpExecutor;
import io.hermes.crds.executor.ScriptExecutor;
import io.hermes.rules.engine.PlannedCall;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.EventReader;
import io.hermes.rules.match.Reading;
import io.hermes.rules.render.BrokerTemplates;
import io.hermes.rules.render.EmittedMessages;
import io.hermes.rules.render.Markup;
import io.hermes.rules.render.MessageLayout;
import io.hermes.rules.render.MessageTemplates;
import io.hermes.rules.render.Recipients;
import io.hermes.rules.render.RefusedException;
import io.hermes.rules.render.ScriptVariables;
import io.hermes.rules.template.HttpTemplate;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows what one executor makes of a call. Each kind renders by the code that the executor itself uses. */
@FunctionalInterface
interface ExecutorPreview {
    /** Stands for the origin of a URL that is in a Secret. */
    String SECRET_ORIGIN = "https://secret.invalid";

    /** For a plugin or a missing executor, which may read any param. */
    ExecutorPreview UNKNOWN = call -> Request.of(rendered(call, name -> true), call.body());

    /** The parts of a {@link Preview} that the executor gives. */
    record Request(
            @Nullable String method,
            @Nullable String url,
            Map<String, String> headers,
            Map<String, String> params,
            @Nullable Body body) {
        static Request of(Map<String, String> params, Body body) {
            return new Request(null, null, Map.of(), params, body);
        }
    }

    /**
     * Renders the call.
     *
     * @throws TemplateException if a template fails
     * @throws RefusedException if the executor would refuse the call
     */
    Request render(PlannedCall call);

    /**
     * Compiles an executor's templates.
     *
     * @throws IllegalArgumentException if it has a setting with which it would not start
     */
    static ExecutorPreview of(ExecutorSpec spec) {
        ChatExecutor chat = Stream.of(spec.dingtalk(), spec.wecom(), spec.feishu(), spec.slack())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (spec.http() != null) {
            return http(spec.http());
        } else if (spec.kafka() != null) {
            return broker(BrokerTemplates.of(spec.kafka()), "topic");
        } else if (spec.rocketmq() != null) {
            return broker(BrokerTemplates.of(spec.rocketmq()), "topic");
        } else if (spec.redis() != null) {
            return broker(BrokerTemplates.of(spec.redis()), spec.redis().list() != null ? "list" : "stream");
        } else if (chat != null) {
            return message(MessageTemplates.of(chat));
        } else if (spec.email() != null) {
            return email(spec.email());
        } else if (spec.script() != null) {
            return script(spec.script());
        } else if (spec.emit() != null) {
            return ExecutorPreview::emit;
        }
        return spec.plugin() != null ? UNKNOWN : call -> Request.of(Map.of(), call.body());
    }

    private static ExecutorPreview http(HttpExecutor spec) {
        HttpTemplate template = HttpTemplate.compile(requireNonNullElse(spec.url(), SECRET_ORIGIN), spec.headers());
        return call -> {
            HttpTemplate.Request request = template.render(call.scope(), params(call));
            Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            headers.putAll(request.headers());
            spec.headers().stream()
                    .filter(header -> header.secretRef() != null)
                    .forEach(header -> headers.put(header.name(), "<Secret " + header.secretRef() + ">"));
            return new Request(
                    spec.method().name(),
                    request.url().toString().replace(SECRET_ORIGIN, "<Secret " + spec.urlSecretRef() + ">"),
                    headers,
                    rendered(
                            call,
                            name -> name.equals("path")
                                    || name.startsWith(HttpTemplate.QUERY)
                                    || name.startsWith(HttpTemplate.HEADERS)),
                    spec.method() == HttpExecutor.Method.GET ? null : call.body());
        };
    }

    private static ExecutorPreview broker(BrokerTemplates templates, String topicField) {
        return call -> {
            BrokerTemplates.Address address = templates.render(call.scope(), params(call), null);
            Map<String, String> shown = new TreeMap<>();
            shown.put(params(call).containsKey("topic") ? "topic" : topicField, address.topic());
            shown.put("tag", address.tag());
            shown.put("key", address.key());
            shown.entrySet()
                    .removeIf(part -> part.getValue().isEmpty() && !params(call).containsKey(part.getKey()));
            address.headers().forEach((name, value) -> shown.put(HttpTemplate.HEADERS + name, value));
            shown.putAll(templates.describe(address, call.scope().event(), call.body()));
            return new Request(null, null, address.headers(), shown, call.body());
        };
    }

    private static ExecutorPreview message(MessageTemplates templates) {
        return call -> {
            List<Scope> alone = List.of(call.scope());
            MessageLayout layout = templates.choose(
                    call.scope(),
                    params(call),
                    call.body(),
                    call.step().action().text());
            String title = layout.renderTitle(alone, Markup.NONE);
            String text = layout.renderText(alone, call.body(), Markup.NONE);
            Map<String, String> shown = rendered(call, "template"::equals);
            if (layout.title() != null) {
                shown.put(templates.titleParam(), title);
            }
            return Request.of(shown, layout.text() == null ? call.body() : Body.text(text));
        };
    }

    private static ExecutorPreview email(EmailExecutor spec) {
        ExecutorPreview message = message(MessageTemplates.of(spec));
        Recipients byDefault = Recipients.of(spec);
        return call -> {
            Request request = message.render(call);
            var unused = byDefault.render(call.scope(), params(call));
            request.params().putAll(rendered(call, Set.of("to", "cc")::contains));
            return request;
        };
    }

    private static ExecutorPreview script(ScriptExecutor spec) {
        return call -> Request.of(new TreeMap<>(ScriptVariables.render(spec, call.scope(), params(call))), call.body());
    }

    private static Request emit(PlannedCall call) {
        List<Message> messages = EmittedMessages.render(call.scope(), params(call), call.body(), call.idempotencyKey());
        EventReader reader = EventReader.plain(call.step().task().executor());
        for (Message message : messages) {
            for (Reading reading : reader.read(message, call.scope().event().receivedAt())) {
                if (reading.problem() != null) {
                    throw new RefusedException(EmittedMessages.UNDECODABLE, reading.problem());
                }
            }
        }
        Set<String> used = messages.isEmpty() ? Set.of() : Set.of("type", "source", "key");
        return Request.of(rendered(call, used::contains), call.body());
    }

    private static Map<String, Template> params(PlannedCall call) {
        return call.step().action().params(call.step().task().fallback());
    }

    /** Some of the action's params, as plain text. */
    private static Map<String, String> rendered(PlannedCall call, Predicate<String> names) {
        return new TreeMap<>(Maps.transformValues(
                Maps.filterKeys(params(call), names::test), template -> template.render(call.scope())));
    }
}
