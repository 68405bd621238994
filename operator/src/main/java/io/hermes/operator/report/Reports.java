package io.hermes.operator.report;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hermes.crds.report.PodReport;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gathers the reports of one runtime's pods, and rides out a pod that misses an answer. */
public final class Reports {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration FRESH = Duration.ofSeconds(10);
    private static final Logger LOG = LoggerFactory.getLogger(Reports.class);

    /** A pod's last report, and when it came; or none, and when the pod was first asked. */
    private record Heard(PodState.@Nullable Loaded loaded, Instant at) {}

    private final ReportClient client;
    private final Clock clock;
    private final Map<String, Heard> heard = new HashMap<>();

    public Reports(ReportClient client, Clock clock) {
        this.client = client;
        this.clock = clock;
    }

    /** Asks every pod that has started, all at once. One that is not ready may know why. */
    public RuntimePods gather(List<Pod> pods, String token, long awaited) {
        boolean waiting = heard.values().stream()
                .anyMatch(last -> last.loaded() != null && last.loaded().revision() < awaited);
        List<CompletableFuture<PodReport>> answers = pods.stream()
                .map(pod -> client.ask(pod, token, waiting ? known(pod) : OptionalLong.empty()))
                .toList();
        List<PodState> states = IntStream.range(0, pods.size())
                .mapToObj(i -> state(pods.get(i), answers.get(i)))
                .toList();
        heard.keySet()
                .retainAll(states.stream()
                        .filter(PodState::ready)
                        .map(PodState::name)
                        .toList());
        return new RuntimePods(states);
    }

    /** Tells whether a ready pod has not answered yet and still may. To judge now would make every status flap. */
    public boolean awaitsFirstAnswer() {
        return heard.values().stream().anyMatch(last -> last.loaded() == null && isRecent(last));
    }

    /** While a revision is awaited pods are asked many times a second, too often to tell of thousands of routes. */
    private OptionalLong known(Pod pod) {
        Heard last = heard.get(pod.getMetadata().getName());
        return last != null
                        && last.loaded() != null
                        && Readiness.isPodReady(pod)
                        && last.at().plus(FRESH).isAfter(clock.instant())
                ? OptionalLong.of(last.loaded().revision())
                : OptionalLong.empty();
    }

    private PodState state(Pod pod, CompletableFuture<PodReport> answer) {
        if (!Readiness.isPodReady(pod)) {
            return PodState.of(
                    pod,
                    answer.thenApply(PodState.Loaded::of)
                            .exceptionally(unanswered -> null)
                            .join());
        }
        listen(pod.getMetadata().getName(), answer);
        return PodState.of(pod, lastReport(pod));
    }

    private void listen(String pod, CompletableFuture<PodReport> answer) {
        try {
            PodReport report = answer.join();
            Heard last = heard.get(pod);
            boolean unchanged = report.resources().isEmpty()
                    && last != null
                    && last.loaded() != null
                    && last.loaded().revision() == report.revision()
                    && isRecent(last);
            if (!unchanged) {
                heard.put(pod, new Heard(PodState.Loaded.of(report), clock.instant()));
            }
        } catch (CompletionException e) {
            LOG.warn("Pod {} gave no report: {}", pod, String.valueOf(e.getCause()));
            heard.putIfAbsent(pod, new Heard(null, clock.instant()));
        }
    }

    private PodState.@Nullable Loaded lastReport(Pod pod) {
        Heard last = heard.get(pod.getMetadata().getName());
        return last != null && isRecent(last) ? last.loaded() : null;
    }

    private boolean isRecent(Heard last) {
        return last.at().plus(PATIENCE).isAfter(clock.instant());
    }
}
