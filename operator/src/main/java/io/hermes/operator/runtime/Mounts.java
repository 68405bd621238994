package io.hermes.operator.runtime;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.hermes.operator.desired.AdminTokens;
import io.hermes.operator.desired.MountedConfig;
import io.hermes.operator.desired.Names;
import io.hermes.operator.desired.Projection;
import io.hermes.operator.status.Admitted;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Writes what one runtime's pods mount, and remembers the last good version of each resource. */
final class Mounts {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Caches caches;
    private final Applier applier;
    private final Clock clock;
    private @Nullable MountedConfig config;
    private @Nullable Projection projection;

    Mounts(Caches caches, Applier applier, Clock clock) {
        this.caches = caches;
        this.applier = applier;
        this.clock = clock;
    }

    /** Gives the latest bundle. After a restart, that is the one in the cluster. */
    MountedConfig config(Names names) {
        if (config == null) {
            config = new Projection(
                            caches.owned(ConfigMap.class, names, names.main()).orElseGet(ConfigMap::new),
                            caches.owned(Secret.class, names, names.main()).orElseGet(Secret::new))
                    .read();
        }
        return config;
    }

    /** Writes the versions that serve, and tells whether anything that pods mount has changed. */
    boolean write(Names names, Admitted admitted) {
        MountedConfig next = config(names).next(admitted.serving(), admitted.secrets(), clock.instant());
        if (projection == null || next.revision() != config(names).revision()) {
            projection = Projection.of(names, next);
        }
        config = next;
        Secret tokens = AdminTokens.secret(
                names, applier.find(names, Secret.class, names.admin()).orElse(null), Mounts::newToken);
        boolean tokensWritten = applier.apply(names, Secret.class, tokens);
        boolean secretsWritten = applier.apply(names, Secret.class, projection.secret());
        boolean manifestsWritten = applier.apply(names, ConfigMap.class, projection.configMap());
        return tokensWritten || secretsWritten || manifestsWritten;
    }

    String viewerToken(Names names) {
        return caches.owned(Secret.class, names, names.admin())
                .map(AdminTokens::viewer)
                .orElse("");
    }

    private static String newToken() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
