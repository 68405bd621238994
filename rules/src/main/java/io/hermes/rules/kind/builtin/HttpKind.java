package io.hermes.rules.kind.builtin;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.executor.HttpExecutor;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.render.AnswerJudge;
import io.hermes.rules.template.HttpTemplate;
import io.hermes.rules.template.Template;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sends an HTTP request. */
public final class HttpKind implements ExecutorKind<HttpExecutor> {
    /** Stands for the origin of a URL that is in a Secret. */
    private static final String SECRET_ORIGIN = "https://secret.invalid";

    @Override
    public String name() {
        return "http";
    }

    @Override
    public Class<HttpExecutor> specClass() {
        return HttpExecutor.class;
    }

    @Override
    public List<String> params() {
        return List.of("path", "query.*", "headers.*");
    }

    @Override
    public List<String> templateFields() {
        return List.of("headers.*.value");
    }

    @Override
    public void check(Checks settings) {
        settings.texts(url -> HttpTemplate.compile(url, List.of()), "url", "auth.oauth2.tokenUrl")
                .texts(HttpTemplate::checkHeaderName, "headers.*.name")
                .texts(AnswerJudge::compile, "succeededWhen");
    }

    @Override
    public void checkParam(JsonNode settings, String name, String value) {
        if (name.startsWith(HttpTemplate.HEADERS)) {
            HttpTemplate.checkHeaderName(name.substring(HttpTemplate.HEADERS.length()));
        } else if (name.equals("path")) {
            HttpTemplate.checkTarget(Template.compile(value));
        }
    }

    @Override
    public ExecutorPreview preview(HttpExecutor settings) {
        HttpTemplate template =
                HttpTemplate.compile(requireNonNullElse(settings.url(), SECRET_ORIGIN), settings.headers());
        ExecutorPreview requests = call -> {
            HttpTemplate.Request request = template.render(call.scope(), call.params());
            Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            headers.putAll(request.headers());
            settings.headers().stream()
                    .filter(header -> header.secretRef() != null)
                    .forEach(header -> headers.put(header.name(), "<Secret " + header.secretRef() + ">"));
            return new ExecutorPreview.Request(
                    settings.method().name(),
                    request.url().toString().replace(SECRET_ORIGIN, "<Secret " + settings.urlSecretRef() + ">"),
                    headers,
                    call.rendered(name -> name.equals("path")
                            || name.startsWith(HttpTemplate.QUERY)
                            || name.startsWith(HttpTemplate.HEADERS)),
                    settings.method() == HttpExecutor.Method.GET ? null : call.body());
        };
        return new ExecutorPreview.Described(requests, new AnswerJudge(settings), false);
    }

    @Override
    public String summary(String resource, HttpExecutor settings) {
        // A URL's user and query may hold credentials.
        return requireNonNullElse(settings.url(), name())
                .replaceFirst("//[^/]*@", "//")
                .replaceFirst("(?s)\\?.*", "");
    }
}
