package io.hermes.rules.kind.builtin;

/** Posts to Feishu. */
public final class FeishuKind implements ChatKind {
    @Override
    public String name() {
        return "feishu";
    }
}
