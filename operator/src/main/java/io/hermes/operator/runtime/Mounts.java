package io.hermes.operator.runtime;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.hermes.operator.desired.AdminTokens;
import io.hermes.operator.desired.MountedConfig;
import io.hermes.operator.desired.Names;
import io.hermes.operator.desired.NoRoomException;
import io.hermes.operator.desired.Projection;
import io.hermes.operator.desired.Projector;
import io.hermes.operator.status.Admitted;
import io.hermes.operator.status.Proposal;
import io.hermes.rules.admit.Admitter;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out and writes what one runtime's pods mount, and remembers the last good version of each resource. */
final class Mounts {
    private static final SecureRandom RANDOM = new SecureRandom();

    private record Judged(Proposal proposal, Admitted admitted) {}

    private final Caches caches;
    private final Applier applier;
    private final Clock clock;
    private final Admitter admitter = new Admitter();
    private final Projector projector = new Projector();
    private @Nullable MountedConfig config;
    private @Nullable Projection projection;
    private @Nullable Judged judged;

    Mounts(Caches caches, Applier applier, Clock clock) {
        this.caches = caches;
        this.applier = applier;
        this.clock = clock;
    }

    /** Gives the latest configuration. After a restart, that is the one in the cluster. */
    MountedConfig config(Names names) {
        if (config == null) {
            config = projection(names).read(names);
        }
        return config;
    }

    /** Judges a proposal, and makes what serves the latest configuration. A namespace without room keeps what it has. */
    Admitted admit(Names names, Proposal proposal) {
        if (judged != null && judged.proposal().isSameAs(proposal)) {
            return judged.admitted();
        }
        Set<String> full = new HashSet<>();
        while (true) {
            var admitted = new Admitted(admitter, proposal, config(names), full);
            try {
                if (proposal.runtimeServes()) {
                    MountedConfig next = admitted.config(config(names), clock.instant());
                    projection = projector.project(names, next, projection(names), full);
                    config = next;
                }
                judged = new Judged(proposal, admitted);
                return admitted;
            } catch (NoRoomException e) {
                if (!full.addAll(e.namespaces())) {
                    throw e;
                }
            }
        }
    }

    /** Writes the latest configuration, and tells whether anything that pods mount has changed. */
    boolean write(Names names, List<Secret> attached) {
        Projection latest = projection(names);
        Secret tokens = AdminTokens.secret(
                names, applier.find(names, Secret.class, names.admin()).orElse(null), attached, Mounts::newToken);
        // What moves is written to its new place before it leaves the old, or a crash would lose its last good version.
        Map<Boolean, List<Secret>> parts =
                latest.parts().stream().collect(Collectors.partitioningBy(part -> grows(names, part)));
        boolean written = applier.apply(names, Secret.class, tokens);
        written |= writeParts(names, requireNonNull(parts.get(true)));
        written |= applier.apply(names, Secret.class, latest.secret());
        written |= applier.apply(names, ConfigMap.class, latest.configMap());
        written |= writeParts(names, requireNonNull(parts.get(false)));
        return written;
    }

    String viewerToken(Names names) {
        return caches.owned(Secret.class, names, names.admin())
                .map(AdminTokens::viewer)
                .orElse("");
    }

    static String newToken() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    private boolean writeParts(Names names, List<Secret> parts) {
        boolean written = false;
        for (Secret part : parts) {
            if (part.getData().isEmpty()) {
                applier.remove(names, Secret.class, part.getMetadata().getName());
            } else {
                written |= applier.apply(names, Secret.class, part);
            }
        }
        return written;
    }

    private boolean grows(Names names, Secret part) {
        return length(part)
                > caches.owned(Secret.class, names, part.getMetadata().getName())
                        .map(Mounts::length)
                        .orElse(0);
    }

    private static int length(Secret part) {
        return part.getData().values().stream().mapToInt(String::length).sum();
    }

    private Projection projection(Names names) {
        if (projection == null) {
            projection = Projection.found(
                    names,
                    caches.owned(ConfigMap.class, names, names.main()),
                    name -> caches.owned(Secret.class, names, name));
        }
        return projection;
    }
}
