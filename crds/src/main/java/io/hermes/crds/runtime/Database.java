package io.hermes.crds.runtime;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.SecretRef;
import io.hermes.crds.Sizes;
import org.jspecify.annotations.Nullable;

/** Where a runtime stores events. */
@ValidationRule(
        value = "[has(self.postgres), has(self.sqlite)].exists_one(x, x)",
        message = "set exactly one of postgres or sqlite")
public record Database(
        @JsonPropertyDescription("A PostgreSQL database, version 15 or newer.") @Nullable
        Postgres postgres,

        @JsonPropertyDescription("A SQLite file on a PersistentVolumeClaim, for one pod.") @Nullable
        Sqlite sqlite,

        @JsonPropertyDescription(
                "Takes the store and its events from this owner, as NAMESPACE/NAME, which is then shut out. Remove it afterwards.")
        @Nullable
        String takeOverFrom) {

    /** A PostgreSQL database. */
    public record Postgres(
            @JsonPropertyDescription("A postgresql:// URI or a JDBC URL. This Secret needs no label.") @Required
            SecretRef urlSecretRef,

            @JsonPropertyDescription(
                    "The CA certificates, as PEM, to verify the server against. This Secret needs no label.")
            @Nullable
            SecretRef caSecretRef) {}

    /** The volume of a SQLite file. */
    public record Sqlite(
            @JsonPropertyDescription("The claim's size.") @Default("1Gi") @Pattern(Sizes.PATTERN)
            String size,

            @JsonPropertyDescription("The claim's storage class. The default is the cluster's.") @Nullable
            String storageClassName) {}
}
