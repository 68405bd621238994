package io.hermes.runtime.broker;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Throwables;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.hermes.crds.Durations;
import io.hermes.crds.report.Trouble;
import io.hermes.runtime.broker.Target.Producer;
import io.hermes.runtime.execute.Call;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.ExecutorContext;
import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rounds;
import io.hermes.runtime.net.HostGuard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** Sends batches to a broker, topic by topic, on threads of its own, and watches the broker between them. */
public final class BrokerExecutor implements Executor {
    private static final int MAX_THREADS = 64;
    private static final int MOST_TOPICS = 1000;
    private static final int PROBE_SECONDS = 5;

    private record Waiting(Outgoing message, CompletableFuture<Outcome> outcome) {}

    private final Target target;
    private final HostGuard guard;
    private final Duration usualTimeout;
    private final ScheduledThreadPoolExecutor threads;
    private final Map<String, Long> largestTaken = CacheBuilder.newBuilder()
            .maximumSize(MOST_TOPICS)
            .<String, Long>build()
            .asMap();
    private volatile Optional<Trouble> trouble = Optional.empty();
    // A client's timeouts are set when it is made, so an action that may take longer gets another.
    private final Map<Duration, Producer> producers = new HashMap<>();

    public BrokerExecutor(Target target, ExecutorContext context) {
        this.target = target;
        guard = context.guard();
        usualTimeout = Durations.parse(context.spec().timeout());
        var factory =
                new ThreadFactoryBuilder().setDaemon(true).setNameFormat("hermes-execute-" + context.name() + "-%d");
        // The spare threads let the probe, and a topic that is missing, hold up no other.
        threads = new ScheduledThreadPoolExecutor(
                Math.min(context.spec().concurrency() + 4, MAX_THREADS), factory.build());
        threads.setKeepAliveTime(1, MINUTES);
        threads.allowCoreThreadTimeOut(true);
        var unused = threads.scheduleWithFixedDelay(this::probe, 0, PROBE_SECONDS, SECONDS);
    }

    @Override
    public CompletableFuture<List<Outcome>> execute(List<Call> calls) {
        Duration timeout = Comparators.max(usualTimeout, Call.longestTimeout(calls));
        return Rounds.run(calls, target::render, this::mayGoTogether, round -> start(round, timeout));
    }

    /**
     * A broker keeps the order of one key in one topic, but refuses messages singly, most often for their size. Where that
     * would hold up the key, a message that is larger than any which the topic has taken is waited for.
     */
    private boolean mayGoTogether(Outgoing first, Outgoing second) {
        return target.keepsOrderInFlight()
                && first.topic().equals(second.topic())
                && first.key().equals(second.key())
                && (!holdsUpWhenRefused(first) || first.size() <= largestTaken.getOrDefault(first.topic(), 0L));
    }

    private static boolean holdsUpWhenRefused(Outgoing message) {
        return message.turn() != null && message.turn().holdsUpWhenRefused();
    }

    private List<CompletableFuture<Outcome>> start(List<Outgoing> round, Duration timeout) {
        Map<String, List<Waiting>> byTopic = new HashMap<>();
        List<CompletableFuture<Outcome>> outcomes = new ArrayList<>(round.size());
        for (Outgoing message : round) {
            var waiting = new Waiting(message, new CompletableFuture<>());
            byTopic.computeIfAbsent(message.topic(), topic -> new ArrayList<>()).add(waiting);
            outcomes.add(waiting.outcome());
        }
        byTopic.forEach((topic, batch) -> {
            Future<?> work = threads.submit(() -> {
                List<Outcome> answers =
                        send(topic, batch.stream().map(Waiting::message).toList(), timeout);
                for (int i = 0; i < answers.size(); i++) {
                    learnSize(batch.get(i).message(), answers.get(i));
                    batch.get(i).outcome().complete(answers.get(i));
                }
            });
            var unused = batch.get(0).outcome().whenComplete((done, cancelled) -> {
                if (cancelled != null) {
                    work.cancel(true);
                }
            });
        });
        return outcomes;
    }

    private void learnSize(Outgoing message, Outcome outcome) {
        if (holdsUpWhenRefused(message) && outcome.kind() == Outcome.Kind.SUCCEEDED) {
            largestTaken.merge(message.topic(), message.size(), Math::max);
        } else if (outcome.kind() == Outcome.Kind.FAILED) {
            largestTaken.remove(message.topic()); // Its limit may have been lowered.
        }
    }

    private List<Outcome> send(String topic, List<Outgoing> messages, Duration timeout) {
        Producer used = null;
        try {
            used = producer(timeout);
            return used.send(topic, messages);
        } catch (Exception | LinkageError e) {
            if (used != null && target.broker().fault(e) == Fault.OTHER && !isInterruption(e)) {
                // Clients mend their own connections, but some other errors stay with them for good.
                discard(used);
            }
            return Collections.nCopies(messages.size(), target.broker().outcome(e));
        }
    }

    private static boolean isInterruption(Throwable failure) {
        return Throwables.getRootCause(failure) instanceof InterruptedException;
    }

    private void probe() {
        try {
            producer(usualTimeout).probe();
            trouble = Optional.empty();
        } catch (Exception | LinkageError e) {
            trouble = Optional.of(target.broker().trouble(e));
        }
    }

    // Clients reconnect by themselves, so their hosts are judged at each use.
    private Producer producer(Duration timeout) throws Exception {
        guard.checkHosts(target.broker().hosts());
        return connected(timeout);
    }

    private synchronized Producer connected(Duration timeout) throws Exception {
        if (threads.isShutdown()) {
            throw new InterruptedException("the executor is closed");
        }
        Producer producer = producers.get(timeout);
        if (producer == null) {
            // The client gives up before the attempt does, because it knows the cause.
            producer = target.connect(timeout.multipliedBy(4).dividedBy(5).plusMillis(10));
            producers.put(timeout, producer);
        }
        return producer;
    }

    private synchronized void discard(Producer used) {
        if (producers.values().remove(used)) {
            used.close();
        }
    }

    @Override
    public boolean batchesByDefault() {
        return true;
    }

    @Override
    public Optional<Trouble> trouble() {
        return trouble;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        synchronized (this) {
            List.copyOf(producers.values()).forEach(this::discard);
        }
    }
}
