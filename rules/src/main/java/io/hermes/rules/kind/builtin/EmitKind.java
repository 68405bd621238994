package io.hermes.rules.kind.builtin;

import io.hermes.crds.executor.EmitExecutor;
import io.hermes.rules.event.Message;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.PreviewCall;
import io.hermes.rules.match.EventReader;
import io.hermes.rules.match.Reading;
import io.hermes.rules.render.EmittedMessages;
import io.hermes.rules.render.RefusedException;
import java.util.List;
import java.util.Map;

/** Stores new events. */
public final class EmitKind implements ExecutorKind<EmitExecutor> {
    @Override
    public String name() {
        return "emit";
    }

    @Override
    public Class<EmitExecutor> specClass() {
        return EmitExecutor.class;
    }

    @Override
    public List<String> params() {
        return List.of("type", "source", "key");
    }

    @Override
    public ExecutorPreview preview(EmitExecutor settings) {
        return this::render;
    }

    private ExecutorPreview.Request render(PreviewCall call) {
        List<Message> messages =
                EmittedMessages.render(call.scope(), call.params(), call.body(), call.idempotencyKey());
        EventReader reader = EventReader.plain(call.executor());
        for (Message message : messages) {
            for (Reading reading : reader.read(message, call.scope().event().receivedAt())) {
                if (reading.problem() != null) {
                    throw new RefusedException(EmittedMessages.UNDECODABLE, reading.problem());
                }
            }
        }
        return ExecutorPreview.Request.of(
                messages.isEmpty() ? Map.of() : call.rendered(params()::contains), call.body());
    }
}
