package io.hermes.client.listen;

import io.hermes.client.support.Loop;
import io.hermes.client.support.Warnings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Keeps a subscription's leases alive, and sends its acks and nacks in groups, again if need be. */
final class Leases implements Verdicts {
    private static final Duration IDLE = Duration.ofSeconds(20);

    // A receipt stays here, to be extended, until Hermes has heard another verdict or calls it stale.
    private final Map<String, Verdict> held = new ConcurrentHashMap<>();
    private final Warnings warnings = new Warnings();
    private final RemoteQueue queue;
    private final Loop loop;
    private volatile Duration interval = IDLE;
    private long extended = System.nanoTime();

    Leases(RemoteQueue queue) {
        this.queue = queue;
        this.loop = new Loop("hermes-leases " + queue, true, this::keep);
        loop.start();
    }

    void hold(RemoteQueue.Pull pull) {
        pull.messages().forEach(message -> held.put(message.receipt(), Verdict.EXTEND));
        Duration third = pull.ackTimeout().dividedBy(3);
        if (!third.equals(interval)) {
            interval = third;
            loop.wake();
        }
    }

    @Override
    public void settle(String receipt, Verdict verdict) {
        held.replace(receipt, Verdict.EXTEND, verdict);
    }

    @Override
    public void flush() {
        loop.wake();
    }

    private Duration keep() throws IOException {
        long now = System.nanoTime();
        boolean due = now - extended >= interval.toNanos();
        tell(due);
        extended = due ? now : extended;
        return interval.minusNanos(System.nanoTime() - extended);
    }

    private void tell(boolean extend) throws IOException {
        Map<Verdict, List<String>> groups = held.entrySet().stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getValue, Collectors.mapping(Map.Entry::getKey, Collectors.toList())));
        for (Map.Entry<Verdict, List<String>> group : groups.entrySet()) {
            boolean extension = group.getKey().equals(Verdict.EXTEND);
            if (extend || !extension) {
                List<String> stale = queue.tell(group.getKey(), group.getValue());
                (extension ? stale : group.getValue()).forEach(held::remove);
                if (!stale.isEmpty()) {
                    warnings.warn(stale.size() + " leases of " + queue + " had ended, so their events may come again");
                }
            }
        }
    }

    void close() {
        loop.finish();
        try {
            tell(false);
        } catch (IOException e) {
            warnings.warn(held.size() + " events of " + queue + " will come again: " + e.getMessage());
        }
    }
}
