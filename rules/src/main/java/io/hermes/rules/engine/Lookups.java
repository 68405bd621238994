package io.hermes.rules.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.manifest.Specs;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import io.hermes.rules.template.Expression;
import io.hermes.rules.template.Template;
import io.hermes.rules.template.TemplateException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The fields that a step's templates look up, the action's and the executor's. */
final class Lookups {
    private static final List<Expression> EVERYTHING = List.of(Expression.compile("events"));

    // By identity, so that a call costs two hash lookups and old rules are let go.
    private static final LoadingCache<Action, List<Expression>> OF_ACTION =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(Lookups::of));
    private static final LoadingCache<ExecutorSpec, List<Expression>> OF_EXECUTOR =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(Lookups::of));
    private static final LoadingCache<String, List<Expression>> OF_BARE = CacheBuilder.newBuilder()
            .weakKeys()
            .build(CacheLoader.from(source -> Expression.compile(source).lookups()));

    private Lookups() {}

    static Iterable<Expression> of(Action action, ExecutorSpec executor) {
        return Iterables.concat(OF_ACTION.getUnchecked(action), OF_EXECUTOR.getUnchecked(executor));
    }

    static List<Expression> ofSplit(String split) {
        return OF_BARE.getUnchecked(split);
    }

    /** The headers of one action's response that a route's conditions and templates name. */
    static Set<String> headersRead(Route route, String action, Rules rules) {
        List<Object> headers = List.of("steps", action, "response", "headers");
        return route.actions().stream()
                .flatMap(reader -> Streams.concat(
                        OF_ACTION.getUnchecked(reader).stream(),
                        Stream.ofNullable(reader.spec().when()).flatMap(when -> OF_BARE.getUnchecked(when).stream()),
                        rules.executor(route.executorOf(reader)).stream()
                                .flatMap(executor -> OF_EXECUTOR.getUnchecked(executor).stream())))
                .map(Expression::path)
                .filter(path -> path.size() > headers.size()
                        && path.subList(0, headers.size()).equals(headers))
                .map(path -> path.get(headers.size()).toString())
                .collect(Collectors.toSet());
    }

    private static List<Expression> of(Action action) {
        return in(Specs.tree(action.spec())).toList();
    }

    /** A plugin is given the whole scope. */
    private static List<Expression> of(ExecutorSpec executor) {
        return executor.plugin() != null ? EVERYTHING : in(Specs.tree(executor)).toList();
    }

    /** Takes every text for a template, so that no kind of executor can be forgotten. */
    private static Stream<Expression> in(JsonNode spec) {
        if (!spec.isTextual()) {
            return spec.valueStream().flatMap(Lookups::in);
        }
        try {
            return Template.compile(spec.textValue()).expressions().stream()
                    .flatMap(expression -> expression.lookups().stream());
        } catch (TemplateException noTemplate) {
            return Stream.empty();
        }
    }
}
