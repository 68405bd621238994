package io.hermes.rules.kind.builtin;

import io.hermes.crds.executor.QueueExecutor;
import io.hermes.rules.kind.ExecutorKind;

/** Holds deliveries for consumers that pull. */
public final class QueueKind implements ExecutorKind<QueueExecutor> {
    @Override
    public String name() {
        return "queue";
    }

    @Override
    public Class<QueueExecutor> specClass() {
        return QueueExecutor.class;
    }

    @Override
    public boolean isPulled() {
        return true;
    }

    @Override
    public String summary(String resource, QueueExecutor settings) {
        return "/queues/" + resource;
    }
}
