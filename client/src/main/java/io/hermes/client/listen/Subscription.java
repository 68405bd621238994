package io.hermes.client.listen;

import io.hermes.client.support.Loop;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Feeds a queue's listeners from one runtime. It pulls only what they have room for, and leaves the rest to others. */
final class Subscription {
    private static final long LOOK_FOR_STOP_MILLIS = 100;

    private final Set<Call> calls = ConcurrentHashMap.newKeySet();
    private final Map<Listener, Intray> trays = new LinkedHashMap<>();
    private final String name;
    private final RemoteQueue queue;
    private final Call.Context context;
    private final Leases leases;
    private final ExecutorService threads;
    private final ScheduledThreadPoolExecutor timers;
    private final Loop loop;
    private Dispatch dispatch = Dispatch.NONE;
    private @Nullable ScheduledFuture<?> endOfWait;
    private boolean finishing;

    Subscription(String name, RemoteQueue queue, Call.Context context) {
        this.name = name;
        this.queue = queue;
        this.context = context;
        this.leases = new Leases(queue);
        ThreadFactory daemons = task -> {
            Thread thread = new Thread(task, "hermes-listener " + name);
            thread.setDaemon(true);
            return thread;
        };
        // Not a fixed pool: a call that hangs keeps its thread, but loses its place.
        this.threads = Executors.newCachedThreadPool(daemons);
        this.timers = new ScheduledThreadPoolExecutor(1, daemons);
        timers.setRemoveOnCancelPolicy(true);
        this.loop = new Loop("hermes-pull " + queue, false, this::pull);
        loop.start();
    }

    synchronized void serve(Dispatch next) {
        dispatch = next;
        next.of(name).forEach(listener -> trays.computeIfAbsent(listener, Intray::new));
        notifyAll();
    }

    private Duration pull() throws IOException, InterruptedException {
        int room = awaitRoom();
        if (room > 0 && !loop.isStopping()) {
            RemoteQueue.Pull pull = queue.pull(room);
            leases.hold(pull);
            take(pull.messages());
            startWhatIsDue();
        }
        return Duration.ZERO;
    }

    /** A pull cannot choose topics, so what waits for one listener uses up the others' room. */
    private int room() {
        return (int) Math.min(
                RemoteQueue.MOST,
                trays.values().stream().mapToLong(Intray::room).sum());
    }

    @SuppressWarnings("WaitNotInLoop") // The pull is the loop.
    private synchronized int awaitRoom() throws InterruptedException {
        if (room() <= 0) {
            wait(LOOK_FOR_STOP_MILLIS);
        }
        return room();
    }

    private synchronized void take(List<Message> messages) {
        long now = System.nanoTime();
        for (Message message : messages) {
            dispatch.choose(name, message, leases).map(trays::get).ifPresent(tray -> tray.add(message, now));
        }
    }

    /** Threads start outside the lock, so that quick calls can end meanwhile and the next pull asks for more. */
    private void startWhatIsDue() {
        dueCalls().forEach(threads::execute);
    }

    private synchronized List<Call> dueCalls() {
        List<Call> due = new ArrayList<>();
        long soonest = Long.MAX_VALUE;
        for (Map.Entry<Listener, Intray> each : trays.entrySet()) {
            Intray tray = each.getValue();
            Optional<Long> wait = tray.dueIn(System.nanoTime());
            while (wait.isPresent() && (wait.get() == 0 || finishing)) {
                due.add(nextCall(each.getKey(), tray));
                wait = tray.dueIn(System.nanoTime());
            }
            soonest = Math.min(soonest, wait.orElse(Long.MAX_VALUE));
        }
        if (endOfWait != null) {
            endOfWait.cancel(false);
        }
        endOfWait =
                soonest == Long.MAX_VALUE ? null : timers.schedule(this::startWhatIsDue, soonest, TimeUnit.NANOSECONDS);
        return due;
    }

    private Call nextCall(Listener listener, Intray tray) {
        var call = new Call(listener, tray.start(), leases, context);
        Future<?> timeout = timers.schedule(
                () -> call.abandon("ListenerTimeout", "did not settle within " + listener.timeoutText()),
                listener.timeout().toMillis(),
                TimeUnit.MILLISECONDS);
        calls.add(call);
        var unused = call.ended().thenRun(() -> {
            timeout.cancel(false);
            calls.remove(call);
            ended(tray);
        });
        return call;
    }

    private synchronized void ended(Intray tray) {
        tray.ended();
        startWhatIsDue();
        notifyAll();
    }

    Optional<String> trouble() {
        return loop.trouble().map(why -> "The queue " + name + " cannot be pulled: " + why);
    }

    void stopPulling() {
        loop.stop();
    }

    /** Lets the listeners work off what was pulled until the deadline, and tells Hermes how it all ended. */
    void finish(long deadline) {
        loop.finish();
        var verdict = Verdict.nack("Nacked", "no listener had started on it when the agent closed", false);
        workOff(deadline).forEach(message -> leases.settle(message.receipt(), verdict));
        calls.forEach(call -> call.abandon("Nacked", "had not settled when the agent closed"));
        leases.close();
        timers.shutdownNow();
        threads.shutdown();
    }

    /** Gives the messages that still wait. */
    private synchronized List<Message> workOff(long deadline) {
        finishing = true;
        startWhatIsDue();
        try {
            while (!trays.values().stream().allMatch(Intray::isIdle) && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        List<Message> left = new ArrayList<>();
        trays.values().forEach(tray -> left.addAll(tray.clear()));
        return left;
    }
}
