package io.hermes.rules.webhook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hermes.crds.collector.sender.SortedFields;
import io.hermes.rules.event.Form;
import io.hermes.rules.event.Json;
import io.hermes.rules.webhook.Refusal.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The text that {@code {fields}} stands for. A form's is made of the bytes that were sent, so it holds in any charset. */
final class FieldText {
    private FieldText() {}

    static byte[] of(@Nullable SortedFields layout, RequestValues request) throws Refusal {
        SortedFields spec =
                layout != null ? layout : new SortedFields(null, null, null, List.of(), List.of(), false, false);
        SortedFields.Source source = requireNonNullElse(spec.of(), SortedFields.Source.Form);
        Map<String, List<String>> fields = switch (source) {
            case Form -> form(request);
            case Query -> Form.fields(request.request().query().getBytes(UTF_8), ISO_8859_1);
            case Json -> json(request);
        };
        List<String> pairs = new ArrayList<>();
        new TreeMap<>(fields).forEach((name, values) -> {
            // An empty value beside another is signed, or adding one would turn a signed field into a list.
            boolean skipped = spec.except().contains(name)
                    || (!spec.only().isEmpty() && !spec.only().contains(name))
                    || (spec.skipEmpty() && values.size() == 1 && values.get(0).isBlank());
            if (!skipped) {
                (spec.distinctValues() ? values.stream().distinct() : values.stream())
                        .sorted()
                        .forEach(value -> pairs.add(name + requireNonNullElse(spec.pair(), "") + value));
            }
        });
        return String.join(requireNonNullElse(spec.separator(), ""), pairs)
                .getBytes(source == SortedFields.Source.Json ? UTF_8 : ISO_8859_1);
    }

    private static Map<String, List<String>> form(RequestValues values) throws Refusal {
        WebhookRequest request = values.request();
        if (request.body().length == 0) {
            return Map.of();
        }
        if (!request.isForm()) {
            throw notOf("a form");
        }
        values.checkSize();
        if (isPlainForm(values)) {
            return Form.fields(request.body(), ISO_8859_1);
        }
        throw notOf("a form");
    }

    // A form that is also JSON, in whatever charset, is read as JSON, whose fields nobody signed. A form escapes its
    // braces.
    private static boolean isPlainForm(RequestValues values) {
        for (byte next : values.request().body()) {
            if (next > ' ') {
                return next != '{' && next != '[';
            }
        }
        return true;
    }

    private static Map<String, List<String>> json(RequestValues request) throws Refusal {
        if (!(request.payload() instanceof Map<?, ?> object)) {
            throw notOf("a JSON object");
        }
        Map<String, List<String>> fields = new HashMap<>();
        object.forEach((name, value) -> {
            String text = RequestValues.text(value);
            if (text != null) {
                fields.put(String.valueOf(name), List.of(text));
            }
        });
        return fields;
    }

    private static Refusal notOf(String kind) {
        return new Refusal(
                Reason.WRONG_CREDENTIALS, "The signature is over the fields of " + kind + ", and the body is none.");
    }
}
