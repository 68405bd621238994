package io.hermes.rules.kind;

import com.fasterxml.jackson.databind.JsonNode;
import io.hermes.crds.Aws;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the kinds that log in to AWS know of a login without using it. */
public final class AwsChecks {
    private static final Pattern REGIONAL_HOST = Pattern.compile(
            "(?:^|\\.)([a-z]{2,4}(?:-[a-z]+){1,3}-[0-9]+)\\.(?:vpce\\.|queue\\.)?(?:amazonaws\\.(?:com|com\\.cn|eu)|api\\.aws)$");

    private AwsChecks() {}

    public static Set<PodAccess> podAccess(@Nullable Aws aws) {
        return aws == null || aws.accessKeySecretRef() == null ? Set.of(PodAccess.IDENTITY) : Set.of();
    }

    /** The login's region, or else the host's. It throws as in {@link Checks} if neither has one. */
    public static String region(@Nullable Aws aws, String host) {
        return aws != null && aws.region() != null ? aws.region() : regionOf(host);
    }

    /** Refuses settings for which {@link #region} would find none. */
    public static void checkRegion(JsonNode aws, String host) {
        if (!aws.has("region")) {
            var unused = regionOf(host);
        }
    }

    private static String regionOf(String host) {
        return Optional.of(REGIONAL_HOST.matcher(host.toLowerCase(Locale.ROOT)))
                .filter(Matcher::find)
                .orElseThrow(() -> new IllegalArgumentException(host + " names no AWS region; set aws.region"))
                .group(1);
    }
}
