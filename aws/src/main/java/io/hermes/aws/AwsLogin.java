package io.hermes.aws;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import io.hermes.crds.Aws;
import io.hermes.rules.kind.AwsChecks;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.execute.http.BlockingSender;
import io.hermes.runtime.execute.http.HttpAnswer;
import io.hermes.runtime.execute.http.HttpConnections;
import io.hermes.runtime.net.HostGuard;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;
import software.amazon.awssdk.services.sts.auth.StsWebIdentityTokenFileCredentialsProvider;

/** Gives the credentials of a login: its keys or the pod's identity, and then those of its role. */
public final class AwsLogin {
    /** Why there are no credentials. */
    public static final class FailedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        private FailedException(String message) {
            super(message);
        }
    }

    // MSK takes another session name for another principal, and refuses that on a connection that logs in again.
    private static final String SESSION = "hermes";
    private static final Duration STS_TIMEOUT = Duration.ofSeconds(5);

    private final Aws settings;
    private final Region region;
    private final @Nullable AwsCredentials keys;
    private final Supplier<AwsCredentialsProvider> provider;

    /**
     * Reads the Secrets now, and calls nobody until credentials are asked for.
     *
     * @param host names the region, unless the settings do
     */
    public AwsLogin(@Nullable Aws aws, String host, Secrets secrets, Supplier<HttpConnections> connections) {
        settings = requireNonNullElse(aws, Aws.OF_THE_POD);
        region = Region.of(AwsChecks.region(aws, host));
        keys = settings.accessKeySecretRef() == null || settings.secretKeySecretRef() == null
                ? null
                : AwsBasicCredentials.create(
                        secrets.text(settings.accessKeySecretRef()), secrets.text(settings.secretKeySecretRef()));
        provider = Suppliers.memoize(() -> provider(connections));
    }

    public Region region() {
        return region;
    }

    /** The hosts that its settings name. */
    public List<String> hosts() {
        return Stream.ofNullable(settings.stsUrl())
                .map(url -> URI.create(url).getHost())
                .filter(Objects::nonNull)
                .toList();
    }

    /** Temporary credentials are kept, and renewed before they expire. It may block. */
    public AwsCredentials credentials() {
        try {
            return provider.get().resolveCredentials();
        } catch (RuntimeException e) {
            Throwable cause = Throwables.getRootCause(e);
            if (cause instanceof BlockingSender.UnansweredException unanswered) {
                throw unanswered;
            }
            throw new FailedException("no AWS credentials: " + cause.getMessage());
        }
    }

    private AwsCredentialsProvider provider(Supplier<HttpConnections> connections) {
        AwsCredentialsProvider first = keys != null ? StaticCredentialsProvider.create(keys) : ofThePod(connections);
        return settings.roleArn() == null
                ? first
                : StsAssumeRoleCredentialsProvider.builder()
                        .stsClient(sts(first, connections))
                        .refreshRequest(request -> request.roleArn(settings.roleArn())
                                .externalId(settings.externalId())
                                .roleSessionName(SESSION))
                        .build();
    }

    /** The SDK's default chain would bypass the proxy's login, and fall back to the role of the node. */
    private AwsCredentialsProvider ofThePod(Supplier<HttpConnections> connections) {
        if (isSet(SdkSystemSetting.AWS_ACCESS_KEY_ID)) {
            return EnvironmentVariableCredentialsProvider.create();
        }
        if (isSet(SdkSystemSetting.AWS_WEB_IDENTITY_TOKEN_FILE)) {
            return StsWebIdentityTokenFileCredentialsProvider.builder()
                    .stsClient(sts(AnonymousCredentialsProvider.create(), connections))
                    .roleSessionName(SESSION)
                    .build();
        }
        if (isSet(SdkSystemSetting.AWS_CONTAINER_CREDENTIALS_FULL_URI)
                || isSet(SdkSystemSetting.AWS_CONTAINER_CREDENTIALS_RELATIVE_URI)) {
            return ContainerCredentialsProvider.builder().build();
        }
        throw new IllegalStateException("the pod has no identity; give its ServiceAccount a role by IRSA or"
                + " EKS Pod Identity, or set aws.accessKeySecretRef and aws.secretKeySecretRef");
    }

    private static boolean isSet(SdkSystemSetting setting) {
        return setting.getStringValue().isPresent();
    }

    private StsClient sts(AwsCredentialsProvider caller, Supplier<HttpConnections> connections) {
        var sender = new BlockingSender(connections.get(), null, Secrets.NONE, HttpAnswer.MAX_BODY);
        return StsClient.builder()
                .region(region)
                .endpointOverride(settings.stsUrl() == null ? null : URI.create(settings.stsUrl()))
                .credentialsProvider(caller)
                .httpClient(new RuntimeHttpClient(sender, STS_TIMEOUT))
                .build();
    }

    /** What an exception of a login or of the {@link RuntimeHttpClient} means for a broker. */
    public static @Nullable Fault recognise(Throwable failure) {
        if (failure instanceof BlockingSender.UnansweredException unanswered) {
            return switch (unanswered.reason()) {
                case "TlsFailed" -> Fault.TLS;
                case HostGuard.REASON -> Fault.ADDRESS;
                default -> Fault.UNREACHABLE;
            };
        }
        return failure instanceof FailedException ? Fault.LOGIN : null;
    }
}
