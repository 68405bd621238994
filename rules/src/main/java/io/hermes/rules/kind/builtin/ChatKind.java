package io.hermes.rules.kind.builtin;

import io.hermes.crds.executor.ChatExecutor;
import io.hermes.rules.kind.MessageKind;
import io.hermes.rules.render.MessageTemplates;
import java.util.List;

/** What the descriptors of the chat services share. */
interface ChatKind extends MessageKind<ChatExecutor> {
    @Override
    default Class<ChatExecutor> specClass() {
        return ChatExecutor.class;
    }

    @Override
    default List<String> params() {
        return List.of("template", "title");
    }

    @Override
    default MessageTemplates templates(ChatExecutor settings) {
        return MessageTemplates.of(settings);
    }
}
