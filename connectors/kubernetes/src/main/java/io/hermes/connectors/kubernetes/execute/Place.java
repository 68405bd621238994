package io.hermes.connectors.kubernetes.execute;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a value stands in an object, and what that means for event data.
 *
 * @param path the names that lead to it, with * for an element of a list
 */
record Place(List<String> path) {
    /** The fields that say where an object goes, and as whom it runs. */
    static final Set<String> IDENTITY = Set.of(
            "namespace",
            "serviceAccount",
            "serviceAccountName",
            "taskServiceAccountName",
            "automountServiceAccountToken");

    static final Set<String> SECRETS = Set.of("secret", "secretName", "secretRef", "secretKeyRef");

    // Such as imagePullSecrets, and the passwordSecret of Argo's artifacts.
    private static final Pattern SECRET_REFERENCE = Pattern.compile(".*Secret(s\\[]|Ref)?\\.(name|key)");

    static final Set<String> CONTAINERS = Set.of(
            "containers",
            "initContainers",
            "ephemeralContainers",
            "container",
            "script",
            "sidecars",
            "steps",
            "stepTemplate");

    private static final Set<String> TEXT_MAPS =
            Set.of("labels", "annotations", "data", "stringData", "binaryData", "matchLabels", "nodeSelector");
    private static final Set<String> TEXT_LISTS = Set.of("args", "values", "withItems");
    private static final Set<String> TEXTS = Set.of("name", "generateName", "image", "value", "default");

    /** Takes a field such as {@code spec.containers[0].args[1]}. */
    static Place of(String field) {
        return new Place(Splitter.on('.').omitEmptyStrings().splitToList(field.replaceAll("\\[\\d+]", ".*")));
    }

    Place child(String name) {
        return new Place(Stream.concat(path.stream(), Stream.of(name)).toList());
    }

    /** The name of its field, or of the list that it is in. */
    String name() {
        return Lists.reverse(path).stream()
                .filter(step -> !step.equals("*"))
                .findFirst()
                .orElse("");
    }

    boolean isElement() {
        return endsWith("*");
    }

    boolean endsWith(String... steps) {
        return path.size() >= steps.length
                && path.subList(path.size() - steps.length, path.size()).equals(List.of(steps));
    }

    boolean isUnder(Set<String> names) {
        return !Collections.disjoint(path, names);
    }

    boolean choosesSecret() {
        return isUnder(SECRETS) || SECRET_REFERENCE.matcher(toString()).matches();
    }

    boolean choosesNodeFolder() {
        return path.contains("hostPath") && !isInTextMap();
    }

    /** Whether it is in a map whose names are the user's own, and so mean nothing. */
    boolean isInTextMap() {
        return !path.isEmpty() && !Collections.disjoint(path.subList(0, path.size() - 1), TEXT_MAPS);
    }

    boolean isTextMap() {
        return !isElement() && !isInTextMap() && TEXT_MAPS.contains(name());
    }

    boolean isTextList() {
        return !isElement() && !isInTextMap() && TEXT_LISTS.contains(name());
    }

    /** Whether it takes only text, in the kinds that run containers. */
    boolean isText() {
        return isInTextMap() || isExpanded() || TEXTS.contains(name()) || (isElement() && TEXT_LISTS.contains(name()));
    }

    /** Whether Kubernetes replaces {@code $(NAME)} in it, and {@code $$} by {@code $}. */
    boolean isExpanded() {
        return isUnder(CONTAINERS)
                && (endsWith("command", "*") || endsWith("args", "*") || endsWith("env", "*", "value"));
    }

    @Override
    public String toString() {
        return String.join(".", path).replace(".*", "[]");
    }
}
