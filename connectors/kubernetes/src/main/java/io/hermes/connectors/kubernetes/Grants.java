package io.hermes.connectors.kubernetes;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.hermes.crds.report.Trouble;
import java.util.LinkedHashMap;
import java.util.List;

/** Says which right is missing, with the YAML that grants it. Names are quoted, since "no" or "1" may be one. */
final class Grants {
    // Status adds its own words, which then stand in this comment.
    private static final String END = "# End of the YAML.";

    private Grants() {}

    /** Nobody can ask what the account may do before it may be used, so its rights are given too. */
    static Trouble consentMissing(Account runtime, Account account, List<Need> needs) {
        String consent = role(
                runtime.name() + (runtime.namespace().equals(account.namespace()) ? "" : "-of-" + runtime.namespace())
                        + "-as-" + account.name(),
                account.namespace(),
                "- {apiGroups: [\"\"], resources: [serviceaccounts], resourceNames: [\"" + account.name()
                        + "\"], verbs: [impersonate]}\n",
                runtime);
        return new Trouble(
                "ConsentMissing",
                "The owner of the ServiceAccount " + account + " has not let this runtime use it. The first Role"
                        + " and its binding do so; the rest gives the account the rights that it needs:\n" + consent
                        + rights(account, needs) + END);
    }

    static Trouble rightMissing(Account account, String refused, List<Need> needs) {
        return new Trouble(
                "RightMissing",
                "The ServiceAccount " + account + " may not " + refused + ". This gives it the rights that it needs:\n"
                        + rights(account, needs) + END);
    }

    private static String rights(Account account, List<Need> needs) {
        return needs.stream()
                .collect(groupingBy(need -> requireNonNullElse(need.namespace(), ""), LinkedHashMap::new, toList()))
                .entrySet()
                .stream()
                .map(there -> role(
                        name(account, there.getKey(), there.getValue().get(0)),
                        there.getKey(),
                        there.getValue().stream().map(Grants::rule).collect(joining()),
                        account))
                .collect(joining());
    }

    /** Applying one grant must not replace another. */
    private static String name(Account account, String namespace, Need first) {
        return "hermes-" + (namespace.equals(account.namespace()) ? "" : account.namespace() + "-") + account.name()
                + "-" + String.join("-", first.verbs()) + "-" + first.resource().replace('/', '-')
                + (first.group().isEmpty() ? "" : "." + first.group());
    }

    private static String rule(Need need) {
        return "- {apiGroups: [\"%s\"], resources: [\"%s\"], verbs: [%s]}\n"
                .formatted(need.group(), need.resource(), String.join(", ", need.verbs()));
    }

    private static String role(String name, String namespace, String rules, Account subject) {
        return """
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: %1$s
                metadata: {name: "%2$s"%3$s}
                rules:
                %4$s---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: %1$sBinding
                metadata: {name: "%2$s"%3$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %1$s, name: "%2$s"}
                subjects: [{kind: ServiceAccount, name: "%5$s", namespace: "%6$s"}]
                """.formatted(
                        namespace.isEmpty() ? "ClusterRole" : "Role",
                        name,
                        namespace.isEmpty() ? "" : ", namespace: \"" + namespace + "\"",
                        rules,
                        subject.name(),
                        subject.namespace());
    }
}
