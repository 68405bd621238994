package io.hermes.connectors.kubernetes.watch;

import com.google.common.collect.Maps;
import io.hermes.connectors.kubernetes.watch.ChangeReader.Change;
import io.hermes.crds.collector.KubernetesCollector;
import io.hermes.rules.event.Message;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.CollectorKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Watches Kubernetes objects. */
public final class WatchKind implements CollectorKind<KubernetesCollector> {
    @Override
    public String name() {
        return "kubernetes";
    }

    @Override
    public Class<KubernetesCollector> specClass() {
        return KubernetesCollector.class;
    }

    @Override
    public void check(Checks settings) {
        settings.texts(source -> ChangeReader.compile(source), "when")
                .texts(Selectors::checkLabels, "watch.labelSelector")
                .texts(Selectors::checkFields, "watch.fieldSelector");
    }

    @Override
    public String summary(String resource, KubernetesCollector settings) {
        String labels = settings.watch().labelSelector();
        return "kubernetes " + settings.watch().kind() + (labels == null ? "" : " " + labels);
    }

    /** A sample is an object, or both versions of one as {@code object} and {@code old}. */
    @Override
    public List<Message> messages(KubernetesCollector settings, Message sample) {
        Map<String, @Nullable Object> body = WatchedObject.copy(sample.body().payload());
        WatchedObject object = object(settings, body.containsKey("metadata") ? body : body.get("object"));
        WatchedObject old =
                body.containsKey("metadata") || body.get("old") == null ? null : object(settings, body.get("old"));

        var reader = new ChangeReader(settings);
        Map<String, Change> types = Maps.uniqueIndex(List.of(Change.values()), reader::type);
        String type = sample.type() != null ? sample.type() : reader.type(old == null ? Change.ADDED : Change.MODIFIED);
        Change change = types.get(type);
        if (change == null) {
            throw new IllegalArgumentException(
                    "this watch gives no type " + type + "; use one of " + String.join(", ", types.keySet()));
        }
        return reader.read(change, object, old == null && change == Change.DELETED ? object : old).stream()
                .toList();
    }

    private static WatchedObject object(KubernetesCollector settings, @Nullable Object json) {
        Checks.require(
                WatchedObject.copy(json).containsKey("metadata"),
                "a watch's sample is JSON: an object with metadata, or {\"object\": …, \"old\": …}");
        String kind = WatchedObject.text(json, "kind");
        Checks.require(
                kind.isEmpty() || kind.equals(settings.watch().kind()),
                "the sample is a " + kind + ", and the collector watches the kind "
                        + settings.watch().kind());
        return WatchedObject.of(settings.watch(), json);
    }
}
