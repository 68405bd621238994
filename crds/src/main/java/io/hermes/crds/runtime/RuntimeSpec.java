package io.hermes.crds.runtime;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.model.annotation.SpecReplicas;
import io.hermes.crds.Durations;
import io.hermes.crds.NullFields;
import io.hermes.crds.OrEmpty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The pods that run collectors, routes and executors, and where they store events. */
@ValidationRule(
        value = "!has(self.database.sqlite) || self.replicas <= 1",
        message = "only one pod can use sqlite: set replicas to 1, or use postgres")
public record RuntimeSpec(
        @JsonPropertyDescription("Where events are stored. Changing from sqlite to postgres carries them over.")
        @Required
        Database database,

        @JsonPropertyDescription("How many pods run.") @Default("1") @Min(0) @Max(1000) @SpecReplicas
        int replicas,

        @JsonPropertyDescription("The container's CPU and memory. The JVM sizes its heap from the memory limit.")
        @Default("{\"requests\": {\"cpu\": \"250m\", \"memory\": \"512Mi\"}, \"limits\": {\"memory\": \"1Gi\"}}")
        Resources resources,

        @JsonPropertyDescription("Replaces the operator's own image. Needs the chart's gates.image.") @Nullable
        String image,

        @JsonPropertyDescription(
                "A pod template that is merged over the generated one; the container is named hermes. Needs the chart's gates.podTemplate.")
        @Nullable
        ObjectNode podTemplate,

        @JsonPropertyDescription("Where the pods may run.") @Nullable
        Scheduling scheduling,

        @JsonPropertyDescription(
                "The pods' user and groups. The default is 10001 for each, and on OpenShift what the cluster assigns. With {} none is set.")
        @Nullable
        RunAs runAs,

        @JsonPropertyDescription("The pods' ServiceAccount.") @Nullable
        ServiceAccount serviceAccount,

        @JsonPropertyDescription("Serves HTTPS in place of HTTP, on both ports.") @Nullable
        ServerTls tls,

        @JsonPropertyDescription("A proxy and further certificate authorities, for calls to targets.") @Nullable
        Outbound outbound,

        @JsonPropertyDescription("Exports OpenTelemetry spans.") @Nullable
        Tracing tracing,

        @JsonPropertyDescription("The Service in front of the hooks port.") @Default("{}")
        Service service,

        @JsonPropertyDescription(
                "The addresses and CIDR ranges of the proxies whose X-Forwarded-For counts for a webhook's allowFrom.")
        @Size(max = 1000)
        @OrEmpty
        List<String> trustedProxies,

        @JsonPropertyDescription("How long finished events are kept. Pending events and dead letters stay.")
        @Default("7d")
        @Pattern(Durations.POSITIVE_PATTERN)
        String retention,

        @JsonPropertyDescription(
                "Lets script executors run, with the pod's rights. Needs the chart's gates.allowScripts.")
        boolean allowScripts,

        @JsonPropertyDescription(
                "Whether the pods get the token that kubernetes collectors and executors need. Auto withholds it where scripts or plugins could read it.")
        @Default("Auto")
        KubernetesToken kubernetesToken,

        @JsonPropertyDescription("Where events wait while PostgreSQL is slow or absent.") @Nullable
        Spool spool,

        @JsonPropertyDescription(
                "The other namespaces whose collectors, routes and executors may name this runtime. The default is none.")
        @Nullable
        AttachedNamespaces namespaces,

        @JsonPropertyDescription("Who may use the admin API and the console.") @Default("{}")
        Admin admin) {

    public RuntimeSpec {
        podTemplate = NullFields.dropped(podTemplate);
    }

    /** The ids of a pod's security context. */
    public record RunAs(
            @JsonPropertyDescription("The user id.") @Min(1) @Max(Integer.MAX_VALUE) @Nullable
            Long user,

            @JsonPropertyDescription("The primary group id.") @Min(0) @Max(Integer.MAX_VALUE) @Nullable
            Long group,

            @JsonPropertyDescription("The group that is given the volumes.") @Min(0) @Max(Integer.MAX_VALUE) @Nullable
            Long fsGroup) {}

    /** The ServiceAccount that the operator makes for the pods. */
    public record ServiceAccount(
            @JsonPropertyDescription("Its annotations, such as those of a cloud identity. A change replaces the pods.")
            @OrEmpty
            Map<String, String> annotations) {}

    /** The certificate of both ports. */
    public record ServerTls(
            @JsonPropertyDescription("A Secret with the keys tls.crt and tls.key. A change to it needs no restart.")
            @Required
            @Size(min = 1, max = 253)
            String secretName) {
        public static final String CERTIFICATE = "tls.crt";
        public static final String KEY = "tls.key";
    }

    /** When the pods get a token of their ServiceAccount. */
    public enum KubernetesToken {
        Auto,
        Always,
        Never
    }

    /** What the container asks for. */
    public record Resources(
            @JsonPropertyDescription("The amounts reserved.") @OrEmpty
            Map<String, Quantity> requests,

            @JsonPropertyDescription("The most that may be used.") @OrEmpty
            Map<String, Quantity> limits) {}

    /** The Service in front of the hooks port. */
    public record Service(
            @JsonPropertyDescription("The Service's type.") @Default("ClusterIP")
            Type type,

            @JsonPropertyDescription("Annotations for the Service, such as those of a load balancer.") @OrEmpty
            Map<String, String> annotations) {

        /** The types of Service. */
        public enum Type {
            ClusterIP,
            NodePort,
            LoadBalancer
        }
    }

    /** Storage for the spool that outlives a pod. */
    public record Spool(
            @JsonPropertyDescription(
                    "A PersistentVolumeClaim of yours. With more than one node it must be ReadWriteMany.")
            @Required
            @Size(min = 1)
            String claimName) {}
}
