package io.hermes.connectors.kubernetes.watch;

import io.hermes.connectors.kubernetes.watch.ChangeReader.Change;
import io.hermes.rules.event.Message;
import io.hermes.runtime.store.Remembered;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compares what one batch has seen with what is remembered. A list and a watch thus give the same events. */
final class Changes {
    private final ChangeReader reader;
    private final Map<String, WatchedObject> known = new HashMap<>();
    private final Map<String, WatchedObject> kept = new TreeMap<>();
    private final Set<String> forgotten = new TreeSet<>();
    private final List<Message> messages = new ArrayList<>();

    Changes(ChangeReader reader, Map<String, Remembered> remembered) {
        this.reader = reader;
        remembered.forEach((key, object) -> known.put(key, WatchedObject.of(object)));
    }

    /** The object exists in this version. */
    void saw(WatchedObject object) {
        WatchedObject old = known.get(object.key());
        if (old != null && !old.uid().equals(object.uid())) {
            report(Change.DELETED, old, old);
            old = null;
        }
        if (old == null || !old.version().equals(object.version())) {
            report(old == null ? Change.ADDED : Change.MODIFIED, object, old);
            keep(object);
        }
    }

    /** The same for an object whose being there is no news. */
    void sawExisting(WatchedObject object) {
        if (known.containsKey(object.key())) {
            saw(object);
        } else {
            keep(object);
        }
    }

    /** The object has gone, in this last state. */
    void sawDeleted(WatchedObject object) {
        report(Change.DELETED, object, known.get(object.key()));
        forget(object.key());
    }

    /** A list no longer shows what is remembered under this key. */
    void missed(String key) {
        WatchedObject last = known.get(key);
        if (last != null) {
            sawDeleted(last);
        }
    }

    List<Message> messages() {
        return messages;
    }

    List<Remembered> kept() {
        return kept.values().stream().map(WatchedObject::remembered).toList();
    }

    List<String> forgotten() {
        return List.copyOf(forgotten);
    }

    private void report(Change change, WatchedObject object, @Nullable WatchedObject old) {
        reader.read(change, object, old).ifPresent(messages::add);
    }

    private void keep(WatchedObject object) {
        String key = object.key();
        known.put(key, object);
        kept.put(key, object);
        forgotten.remove(key);
    }

    void forget(String key) {
        known.remove(key);
        kept.remove(key);
        forgotten.add(key);
    }
}
