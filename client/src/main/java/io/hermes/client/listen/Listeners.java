package io.hermes.client.listen;

import io.hermes.client.inbox.Inbox;
import io.hermes.client.support.Settings;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An agent's listeners. Each queue is pulled from every runtime, since its topics may be spread over all of them. */
public final class Listeners {
    private final Map<String, List<Subscription>> subscriptions = new HashMap<>();
    private final Settings settings;
    private final Call.Context context;
    private Dispatch dispatch = Dispatch.NONE;

    public Listeners(Settings settings, @Nullable Inbox inbox) {
        this.settings = settings;
        context = new Call.Context(inbox, settings.observer(), true);
    }

    public synchronized void add(Collection<?> targets) {
        dispatch = dispatch.with(targets, settings.json(), context.inbox());
        for (String queue : dispatch.queues()) {
            subscriptions.computeIfAbsent(queue, this::subscribe).forEach(each -> each.serve(dispatch));
        }
    }

    private List<Subscription> subscribe(String queue) {
        return settings.endpoints().stream()
                .map(endpoint -> new Subscription(queue, new RemoteQueue(endpoint, queue, settings), context))
                .toList();
    }

    public synchronized List<String> troubles() {
        return all().stream().flatMap(each -> each.trouble().stream()).toList();
    }

    private List<Subscription> all() {
        return subscriptions.values().stream().flatMap(List::stream).toList();
    }

    public void stop() {
        List<Subscription> stopping;
        synchronized (this) {
            stopping = all();
            subscriptions.clear();
            dispatch = Dispatch.NONE;
        }
        long deadline = System.nanoTime() + settings.patience().closeTimeout().toNanos();
        stopping.forEach(Subscription::stopPulling);
        stopping.forEach(subscription -> subscription.finish(deadline));
    }
}
