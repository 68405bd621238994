package io.hermes.cli.argo;

import java.util.List;

/**
 * What {@code or}, {@code and} and {@code default} give: one of their arguments.
 *
 * @param truth whether a template takes it for true, which is known even if the chosen field is missing
 */
record Chosen(Value value, Clause truth, Clause present) implements Value {
    static Value firstTrue(List<Value> values) {
        Value first = values.get(0);
        if (values.size() == 1) {
            return first;
        }
        Value rest = firstTrue(values.subList(1, values.size()));
        Clause holds = Sprig.truth(first);
        return new Chosen(
                either(holds, first, rest), Clause.any(holds, Sprig.truth(rest)), Clause.any(holds, rest.present()));
    }

    static Value firstFalse(List<Value> values) {
        Value first = values.get(0);
        if (values.size() == 1) {
            return first;
        }
        Value rest = firstFalse(values.subList(1, values.size()));
        Clause holds = Sprig.truth(first);
        return new Chosen(
                either(holds, rest, first),
                Clause.all(holds, Sprig.truth(rest)),
                Clause.all(first.present(), Clause.any(Clause.not(holds), rest.present())));
    }

    private static Value either(Clause condition, Value then, Value otherwise) {
        boolean text = then.isText() && otherwise.isText();
        return Read.of(
                Cel.choice(condition, text ? then.cel() : "dyn(" + then.cel() + ")", otherwise.cel()),
                text ? Holds.TEXT : Holds.ANY);
    }

    @Override
    public Value child(String name) {
        return value.child(name);
    }

    @Override
    public String cel() {
        return value.cel();
    }

    @Override
    public boolean isText() {
        return value.isText();
    }
}
