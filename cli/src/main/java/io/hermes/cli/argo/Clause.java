package io.hermes.cli.argo;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A test of an event. It is written as a route's conditions where it has that form, and else as CEL. */
sealed interface Clause {
    Clause ALWAYS = new Expression("true");
    Clause NEVER = new Expression("false");

    /** CEL with no {@code &&}, {@code ||} or {@code ?} outside parentheses. */
    record Expression(String cel) implements Clause {}

    /** A condition, which implies that its field exists, and the same in CEL. */
    record Condition(String field, String op, List<String> values, Clause expression) implements Clause {
        @Override
        public String cel() {
            return expression.cel();
        }
    }

    record All(List<Clause> parts) implements Clause {
        @Override
        public String cel() {
            return parts.stream()
                    .map(part -> part instanceof Condition condition ? condition.expression() : part)
                    .flatMap(part -> Clause.partsOf(part).stream())
                    .map(part -> part instanceof Any ? "(" + part.cel() + ")" : part.cel())
                    .distinct()
                    .collect(Collectors.joining(" && "));
        }
    }

    record Any(List<Clause> parts) implements Clause {
        @Override
        public String cel() {
            return parts.stream().map(Clause::cel).collect(Collectors.joining(" || "));
        }
    }

    record Not(Clause part) implements Clause {
        @Override
        public String cel() {
            return "!" + Cel.operand(part.cel());
        }
    }

    String cel();

    static Clause of(boolean holds) {
        return holds ? ALWAYS : NEVER;
    }

    static Clause of(String cel) {
        return new Expression(cel);
    }

    static List<Clause> partsOf(Clause clause) {
        return clause instanceof All all ? all.parts() : clause.equals(ALWAYS) ? List.of() : List.of(clause);
    }

    static Clause all(Clause... clauses) {
        return all(List.of(clauses));
    }

    static Clause all(List<Clause> clauses) {
        List<Clause> given = clauses.stream()
                .flatMap(clause -> partsOf(clause).stream())
                .distinct()
                .toList();
        List<Clause> parts =
                given.stream().filter(part -> !isImplied(part, given)).toList();
        if (parts.contains(NEVER)) {
            return NEVER;
        }
        return parts.isEmpty() ? ALWAYS : parts.size() == 1 ? parts.get(0) : new All(parts);
    }

    static Clause any(Clause... clauses) {
        return any(List.of(clauses));
    }

    static Clause any(List<Clause> clauses) {
        List<Clause> parts = clauses.stream()
                .flatMap(clause -> clause instanceof Any any ? any.parts().stream() : Stream.of(clause))
                .filter(part -> !part.equals(NEVER))
                .distinct()
                .toList();
        if (parts.contains(ALWAYS)) {
            return ALWAYS;
        }
        return parts.isEmpty() ? NEVER : parts.size() == 1 ? parts.get(0) : new Any(parts);
    }

    static Clause not(Clause clause) {
        if (clause.equals(ALWAYS) || clause.equals(NEVER)) {
            return of(clause.equals(NEVER));
        }
        return clause instanceof Not not ? not.part() : new Not(clause);
    }

    private static boolean isImplied(Clause part, List<Clause> others) {
        return part instanceof Condition exists
                && exists.op().equals("exists")
                && others.stream().anyMatch(other -> !other.equals(part) && needs(other, exists.field()));
    }

    private static boolean needs(Clause clause, String field) {
        return clause instanceof Any any
                ? any.parts().stream().allMatch(part -> needs(part, field))
                : clause instanceof Condition condition && condition.field().equals(field);
    }
}
