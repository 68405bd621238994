package io.hermes.connectors.kubernetes.execute;

import static io.hermes.connectors.kubernetes.execute.ObjectFields.at;
import static io.hermes.connectors.kubernetes.execute.ObjectFields.list;
import static io.hermes.connectors.kubernetes.execute.ObjectFields.number;
import static io.hermes.connectors.kubernetes.execute.ObjectFields.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hermes.rules.engine.Run;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the container that explains why an object failed or hangs, and reads the end of its log. */
record PodLogs(ApiRequests requests, Address address) {
    private static final int LINES = 20;
    // With the rest of the message, this stays below the length at which a message's middle is cut out.
    private static final int CHARACTERS = 1_200;
    private static final int MOST_BYTES = 256 << 10;

    /** A container of a pod, and its status. */
    private record Container(Object pod, Object status, boolean isInit) {
        String name() {
            return text(status, "name");
        }

        /** One that is restarted in its pod has failed in its last state. */
        @Nullable
        Object end() {
            return at(status, isRestarted() ? "lastState" : "state", "terminated");
        }

        boolean isRestarted() {
            return at(status, "state", "waiting") != null && at(status, "lastState", "terminated") != null;
        }

        /** Argo's own containers end in error when the user's does. */
        int suspicion() {
            if (number(end(), "exitCode") != 0) {
                return name().equals("wait") ? 3 : 4;
            }
            return end() != null ? 0 : isInit ? 2 : name().equals("wait") ? 0 : 1;
        }
    }

    /** Sentences that follow the object's own message, or nothing. */
    String explain() {
        try {
            return address.known().map(this::explain).orElse("");
        } catch (KubernetesClientException e) {
            return e.getCode() == 403
                    ? " To show its log, the account needs list on pods and get on pods/log."
                    : " Its log could not be read.";
        }
    }

    private String explain(KnownKind kind) {
        List<?> pods = list(
                requests.get(podsPath() + "?limit=100&" + kind.podsOf(address.name()))
                        .orThrow()
                        .json(),
                "items");
        if (pods.isEmpty()) {
            return " It has no pod.";
        }
        return pods.stream()
                .flatMap(pod -> Stream.concat(
                        list(pod, "status", "initContainerStatuses").stream()
                                .map(status -> new Container(pod, status, true)),
                        list(pod, "status", "containerStatuses").stream()
                                .map(status -> new Container(pod, status, false))))
                .max(Comparator.comparingInt(Container::suspicion)
                        .thenComparing(container -> text(container.pod(), "metadata", "creationTimestamp"))
                        // Tekton's later steps end in error after the one that failed.
                        .thenComparing(container -> text(container.end(), "finishedAt"), Comparator.reverseOrder()))
                .map(this::explain)
                .orElseGet(() -> unscheduled(pods.get(0)));
    }

    private static String unscheduled(@Nullable Object pod) {
        return list(pod, "status", "conditions").stream()
                .map(condition -> text(condition, "message"))
                .filter(message -> !message.isEmpty())
                .findFirst()
                .map(message -> " Its pod has not started: " + Ascii.truncate(message, 250, "..."))
                .orElse(" Its pod has not started.");
    }

    private String explain(Container container) {
        String pod = text(container.pod(), "metadata", "name");
        String subject = " Container " + container.name() + " of pod " + pod;
        Object waiting = at(container.status(), "state", "waiting");
        if (container.end() == null && waiting != null) {
            return subject + " waits: "
                    + Ascii.truncate((text(waiting, "reason") + " " + text(waiting, "message")).strip(), 250, "...");
        }
        String why = text(container.end(), "reason");
        String said = container.end() == null
                ? subject + " was running."
                : subject + " exited with " + number(container.end(), "exitCode")
                        + (why.isEmpty() || why.equals("Error") ? "" : " (" + why + ")") + ".";
        ApiRequests.Answer log = requests.get("%s/%s/log?container=%s&tailLines=%d&limitBytes=%d&previous=%b"
                .formatted(podsPath(), pod, container.name(), LINES, MOST_BYTES, container.isRestarted()));
        if (!log.isSuccess()) {
            return said
                    + (log.code() == 403
                            ? " To show its log, the account needs get on pods/log."
                            : " Its log could not be read.");
        }
        String end = end(new String(log.body(), UTF_8).stripTrailing());
        return end.isEmpty() ? said : said + Run.LOG_FOLLOWS + end;
    }

    /** It cuts between lines or words, since the half of a secret that is left could not be scrubbed. */
    static String end(String log) {
        if (log.length() <= CHARACTERS) {
            return log;
        }
        String end = log.substring(log.length() - CHARACTERS);
        int cut = end.indexOf('\n') >= 0 ? end.indexOf('\n') : end.indexOf(' ');
        return "…" + (cut < 0 ? "" : end.substring(cut));
    }

    private String podsPath() {
        return "/api/v1/namespaces/" + address.namespace() + "/pods";
    }
}
