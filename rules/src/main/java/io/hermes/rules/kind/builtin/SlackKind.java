package io.hermes.rules.kind.builtin;

/** Posts to Slack. */
public final class SlackKind implements ChatKind {
    @Override
    public String name() {
        return "slack";
    }
}
