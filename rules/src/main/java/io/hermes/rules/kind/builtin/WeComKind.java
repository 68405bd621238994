package io.hermes.rules.kind.builtin;

/** Posts to WeCom. */
public final class WeComKind implements ChatKind {
    @Override
    public String name() {
        return "wecom";
    }
}
