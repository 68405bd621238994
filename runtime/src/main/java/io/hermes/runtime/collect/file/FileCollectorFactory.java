package io.hermes.runtime.collect.file;

import io.hermes.crds.collector.FileCollector;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.rules.kind.builtin.FileCollectorKind;
import io.hermes.runtime.collect.Collector;
import io.hermes.runtime.collect.CollectorContext;
import io.hermes.runtime.collect.CollectorFactory;

public final class FileCollectorFactory implements CollectorFactory<FileCollector> {
    @Override
    public CollectorKind<FileCollector> kind() {
        return new FileCollectorKind();
    }

    @Override
    public Collector create(FileCollector settings, CollectorContext context) {
        return context.polling(new FileSource(context.name(), settings, context.intake(), context.clock()));
    }
}
