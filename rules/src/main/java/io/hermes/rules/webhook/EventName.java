package io.hermes.rules.webhook;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.hermes.rules.event.Message;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import io.hermes.rules.webhook.Refusal.Reason;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A provider's templates for an id or a type. The first whose expressions all give a text or a number is used. */
final class EventName {
    private static final Set<Object> PLAIN_ROOTS = Set.of("headers", "query", "payload");
    // Templates know only an event's names, so ${body_hash} is compiled as a lookup that no event can have.
    private static final String BODY_HASH = "steps.body_hash";
    private static final int HASH_DIGITS = 32;

    /** A plain lookup has a path, which is followed without CEL and without an exception where it ends early. */
    private record Value(Expression expression, List<String> path) {}

    private record Choice(List<String> literals, List<Value> values) {}

    private final List<Choice> choices;
    private final HashFunction bodyHash;

    EventName(List<String> templates) {
        this(templates, Hashing.sha256());
    }

    EventName(List<String> templates, HashFunction bodyHash) {
        this.bodyHash = bodyHash;
        choices = templates.stream()
                .map(template -> Template.compile(template.replace("${body_hash}", "${" + BODY_HASH + "}")))
                .map(template -> new Choice(
                        template.literals(),
                        template.expressions().stream().map(EventName::value).toList()))
                .toList();
    }

    private static Value value(Expression expression) {
        List<Object> path = expression.path();
        boolean plain = path.size() > 1 && PLAIN_ROOTS.contains(path.get(0));
        return new Value(expression, plain ? path.stream().map(String::valueOf).toList() : List.of());
    }

    @Nullable
    String of(RequestValues request) throws Refusal {
        for (Choice choice : choices) {
            String name = render(choice, request);
            if (name != null) {
                return name;
            }
        }
        return null;
    }

    String required(RequestValues request) throws Refusal {
        String name = of(request);
        if (name == null) {
            throw places().isEmpty()
                    ? new Refusal(Reason.MISSING_CREDENTIALS, "The request has no id.")
                    : places().get(0).missing();
        }
        return name;
    }

    /** The places that the first template looks up. */
    List<Location> places() {
        return choices.stream()
                .limit(1)
                .flatMap(choice -> choice.values().stream())
                .map(Value::path)
                .filter(path -> !path.isEmpty())
                .map(path -> switch (path.get(0)) {
                    case "headers" -> Location.header(path.get(1));
                    case "query" -> Location.query(path.get(1));
                    default -> Location.field(String.join(".", path.subList(1, path.size())));
                })
                .toList();
    }

    private @Nullable String render(Choice choice, RequestValues request) throws Refusal {
        String name = choice.literals().get(0);
        for (int i = 0; i < choice.values().size(); i++) {
            Object value = evaluate(choice.values().get(i), request);
            if (!(value instanceof Number
                    || value instanceof Boolean
                    || (value instanceof String text && !text.isEmpty()))) {
                return null;
            }
            name = name.concat(value.toString()).concat(choice.literals().get(i + 1));
        }
        return name;
    }

    private @Nullable Object evaluate(Value value, RequestValues request) throws Refusal {
        List<String> path = value.path();
        if (path.isEmpty() && value.expression().toString().equals(BODY_HASH)) {
            return bodyHash.hashBytes(request.body().bytes()).toString().substring(0, HASH_DIGITS);
        }
        if (path.isEmpty()) {
            try {
                return value.expression().evaluate(request.scope(Message.of(request.body())));
            } catch (TemplateException absent) {
                return null;
            }
        }
        Object found = switch (path.get(0)) {
            case "headers" -> request.request().headers();
            case "query" -> request.query();
            default -> request.payload();
        };
        for (int i = 1; i < path.size(); i++) {
            found = RequestValues.child(found, path.get(i));
        }
        return found;
    }
}
