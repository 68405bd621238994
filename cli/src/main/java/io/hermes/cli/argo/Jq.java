package io.hermes.cli.argo;

import java.util.ArrayList;
import java.util.List;

/** Follows a jq transform that only picks, parses and rearranges. Later filters and parameters read through it. */
final class Jq {
    private final Tokens tokens;

    private Jq(String program) {
        this.tokens = new Tokens(
                program.replaceAll("(?m)^\\s*#.*", ""),
                "\\.?[A-Za-z_]\\w*",
                "remove the transform, and compute each value in the route's templates");
    }

    static Value transform(String program, Value data) {
        Jq jq = new Jq(program);
        Value result = jq.pipeline(data);
        jq.tokens.expectEnd();
        return result;
    }

    private Value pipeline(Value input) {
        Value value = stage(input);
        return tokens.skip("|") ? pipeline(value) : value;
    }

    private Value stage(Value input) {
        if (tokens.skip("fromjson")) {
            return new Read("json.decode(" + input.cel() + ")", List.of(), Holds.ANY, input.present());
        } else if (tokens.skip("(")) {
            Value inner = pipeline(input);
            tokens.expect(")");
            return inner;
        } else if (tokens.skip("{")) {
            return object(input);
        } else if (tokens.peek().contains("\\(")) {
            throw tokens.unexpected();
        }
        return tokens.constant().orElseGet(() -> pathOrAssignment(input));
    }

    private Value object(Value input) {
        Value.Fields object = Value.fields();
        do {
            String name = tokens.atString() ? tokens.string() : tokens.take();
            object = object.with(name, tokens.skip(":") ? stage(input) : input.child(name));
        } while (tokens.skip(","));
        tokens.expect("}");
        return object;
    }

    private Value pathOrAssignment(Value input) {
        if (!tokens.peek().startsWith(".")) {
            throw tokens.unexpected();
        }
        List<String> path = new ArrayList<>();
        while (tokens.peek().startsWith(".") || tokens.peek().equals("[")) {
            String token = tokens.take();
            if (token.equals("[")) {
                path.add(tokens.peek().matches("\\d+") ? tokens.take() : tokens.string());
                tokens.expect("]");
            } else if (token.length() > 1 || tokens.atString()) {
                path.add(token.length() > 1 ? token.substring(1) : tokens.string());
            }
        }
        Value found = input;
        for (String name : path) {
            found = found.child(name);
        }
        if (tokens.skip("=")) {
            return set(input, path, stage(input));
        }
        return tokens.skip("|=") ? set(input, path, stage(found)) : found;
    }

    private static Value set(Value object, List<String> path, Value value) {
        if (path.isEmpty()) {
            return value;
        }
        String name = path.get(0);
        Value changed = set(object.child(name), path.subList(1, path.size()), value);
        return object instanceof Value.Fields fields
                ? fields.with(name, changed)
                : new Value.Mapped(
                        new Value.Lacking(
                                "CEL cannot change one field of an object, as the transform does; send the fields one by one"),
                        other -> other.equals(name) ? changed : object.child(other));
    }
}
