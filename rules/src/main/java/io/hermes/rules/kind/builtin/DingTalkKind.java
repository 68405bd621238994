package io.hermes.rules.kind.builtin;

/** Posts to DingTalk. */
public final class DingTalkKind implements ChatKind {
    @Override
    public String name() {
        return "dingtalk";
    }
}
