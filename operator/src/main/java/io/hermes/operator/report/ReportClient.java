package io.hermes.operator.report;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.CharMatcher;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.net.InetAddresses;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import io.hermes.crds.report.PodReport;
import io.hermes.crds.runtime.RuntimeSpec.ServerTls;
import io.hermes.operator.desired.RuntimePod;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Asks pods for their reports. One that speaks HTTPS must present the certificate that its Secret holds. */
public final class ReportClient {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(TIMEOUT)
            .sslContext(PinnedTrust.context(this::certificateAt))
            .build();
    // A handshake knows only the address.
    private final Cache<InetAddress, Pod> askedOverTls =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).build();
    private final KubernetesClient cluster;
    private final int adminPort;

    public ReportClient(KubernetesClient cluster, int adminPort) {
        this.cluster = cluster;
        this.adminPort = adminPort;
    }

    /** A pod that still runs the revision {@code unless} may leave out its resources. */
    CompletableFuture<PodReport> ask(Pod pod, String token, OptionalLong unless) {
        if (!hasStarted(pod)) {
            return CompletableFuture.failedFuture(new IOException("the pod has not started"));
        }
        try {
            String address = pod.getStatus().getPodIP();
            boolean tls = RuntimePod.tlsSecretOf(pod).isPresent();
            if (tls && address != null) {
                askedOverTls.put(InetAddresses.forString(address), pod);
            }
            URI uri = new URI(
                    tls ? "https" : "http",
                    null,
                    address,
                    adminPort,
                    "/api/v1/report",
                    unless.isPresent() ? "unless=" + unless.getAsLong() : null,
                    null);
            var request = HttpRequest.newBuilder(uri)
                    .header("Authorization", "Bearer " + token)
                    .timeout(TIMEOUT)
                    .build();
            return http.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray())
                    .thenApply(ReportClient::read)
                    .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (URISyntaxException | IllegalArgumentException e) {
            // The cause would quote the token.
            return CompletableFuture.failedFuture(
                    new IOException("the pod's address or the viewer token is malformed"));
        }
    }

    /** Read for each new connection. One that is open outlasts a rotation, so the pod may take its time to follow. */
    private byte[] certificateAt(String address) {
        return Optional.ofNullable(askedOverTls.getIfPresent(
                        InetAddresses.forString(CharMatcher.anyOf("[]").trimFrom(address))))
                .flatMap(pod -> RuntimePod.tlsSecretOf(pod)
                        .map(name -> cluster.secrets()
                                .inNamespace(pod.getMetadata().getNamespace())
                                .withName(name)
                                .get()))
                .map(secret -> secret.getData().get(ServerTls.CERTIFICATE))
                .map(Base64.getDecoder()::decode)
                .orElse(new byte[0]);
    }

    private static boolean hasStarted(Pod pod) {
        return Readiness.isPodReady(pod)
                || (pod.getStatus() != null
                        && pod.getStatus().getContainerStatuses().stream()
                                .anyMatch(container -> Boolean.TRUE.equals(container.getStarted())));
    }

    private static PodReport read(HttpResponse<byte[]> response) {
        try {
            if (response.statusCode() != 200) {
                throw new IOException("the pod answered " + response.statusCode());
            }
            return JSON.readValue(response.body(), PodReport.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
