package io.hermes.operator.status;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.CustomResource;
import io.hermes.crds.HermesRuntime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What the cluster asks of one runtime.
 *
 * @param runtime the version in force, or the latest if none is
 * @param members those that name it
 * @param leaving those in force here that name another runtime, which does not serve them yet or does not exist
 * @param labels of the members' namespaces, and of its own if the runtime is shared
 * @param usable the data of those namespaces' labelled Secrets, by their stored names
 */
public record Proposal(
        HermesRuntime runtime,
        boolean runtimeServes,
        List<CustomResource<?, ?>> members,
        List<CustomResource<?, ?>> leaving,
        Map<String, Map<String, String>> labels,
        Map<String, Map<String, String>> usable) {

    /** Tells whether admission would find the same. A write to a status makes no difference. */
    public boolean isSameAs(Proposal other) {
        return runtimeServes == other.runtimeServes
                && areSame(List.of(runtime), List.of(other.runtime))
                && runtime.getSpec().equals(other.runtime.getSpec())
                && areSame(members, other.members)
                && areSame(leaving, other.leaving)
                && labels.equals(other.labels)
                && usable.equals(other.usable);
    }

    @Override
    public String toString() {
        return members.size() + " members of " + runtime.getMetadata().getName();
    }

    private static boolean areSame(List<? extends HasMetadata> some, List<? extends HasMetadata> others) {
        return some.size() == others.size()
                && IntStream.range(0, some.size()).allMatch(i -> {
                    ObjectMeta one = some.get(i).getMetadata();
                    ObjectMeta other = others.get(i).getMetadata();
                    return one.getUid().equals(other.getUid())
                            && one.getGeneration().equals(other.getGeneration());
                });
    }
}
