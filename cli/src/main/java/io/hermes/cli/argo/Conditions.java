package io.hermes.cli.argo;

import com.google.common.collect.Sets;
import io.hermes.rules.template.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A trigger's {@code conditions}, as alternatives, each of which lists the dependencies that must all have an event. */
final class Conditions {
    private static final int MAX_ALTERNATIVES = 100;

    private Conditions() {}

    static List<Set<String>> of(Field conditions, Set<String> dependencies) {
        if (!conditions.isSet()) {
            return List.of(dependencies);
        }
        Tokens tokens =
                new Tokens(conditions.text(), "[\\w.-]+", "write names of dependencies, with &&, || and parentheses");
        List<Set<String>> alternatives =
                either(tokens, dependencies).stream().distinct().toList();
        tokens.expectEnd();
        // Routes would each keep their own copy of the shared event, and so could fire twice where Argo fires once.
        if (alternatives.stream().mapToInt(Set::size).sum()
                > alternatives.stream().flatMap(Set::stream).distinct().count()) {
            throw conditions.refuse(
                    "gather.all has no alternatives; give the alternatives' collectors one event.type, and gather that with the other type");
        }
        return alternatives;
    }

    private static List<Set<String>> either(Tokens tokens, Set<String> dependencies) {
        List<Set<String>> alternatives = new ArrayList<>();
        do {
            alternatives.addAll(both(tokens, dependencies));
        } while (tokens.skip("||"));
        return alternatives;
    }

    private static List<Set<String>> both(Tokens tokens, Set<String> dependencies) {
        List<Set<String>> left = single(tokens, dependencies);
        if (!tokens.skip("&&")) {
            return left;
        }
        List<Set<String>> right = both(tokens, dependencies);
        if (left.size() * right.size() > MAX_ALTERNATIVES) {
            throw tokens.refuse("more than " + MAX_ALTERNATIVES + " alternatives");
        }
        return left.stream()
                .flatMap(one -> right.stream()
                        .<Set<String>>map(other -> Sets.union(one, other).immutableCopy()))
                .toList();
    }

    private static List<Set<String>> single(Tokens tokens, Set<String> dependencies) {
        if (tokens.skip("(")) {
            List<Set<String>> inner = either(tokens, dependencies);
            tokens.expect(")");
            return inner;
        }
        String name = tokens.take();
        return List.of(Set.of(dependencies.stream()
                .filter(known -> known.replace('-', '_').equals(name.replace('-', '_')))
                .findFirst()
                .orElseThrow(() -> new NotImported(
                        "there is no dependency \"" + name + "\"; " + Spelling.suggest(name, dependencies)))));
    }
}
