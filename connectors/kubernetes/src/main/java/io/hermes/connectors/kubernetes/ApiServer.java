package io.hermes.connectors.kubernetes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import io.fabric8.kubernetes.api.model.APIResourceList;
import io.fabric8.kubernetes.api.model.authorization.v1.SelfSubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.hermes.crds.report.Trouble;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The API server as one account sees it. Nothing is read or connected before the first use, which may throw. */
public final class ApiServer implements AutoCloseable {
    public static final int TIMEOUT_MILLIS = 10_000;

    private static final Pattern DENIED = Pattern.compile(
            "User \"[^\"]*\" cannot (\\w+) resource \"([^\"]+)\" in API group \"[^\"]*\"(?: in the namespace \"([^\"]+)\")?");
    private static final int LONGEST_ANSWER = 500;

    private final Credentials credentials;
    private final Account named;
    private final Map<String, ApiResource> resources = new ConcurrentHashMap<>();
    private Credentials.@Nullable Login login;
    private @Nullable KubernetesClient client;

    public ApiServer(Credentials credentials, Account account) {
        this.credentials = credentials;
        this.named = account;
    }

    /** It tries no request twice: only the caller knows whether that is safe. */
    public synchronized KubernetesClient client() {
        if (client == null) {
            var config = login().config();
            config.setRequestRetryBackoffLimit(0);
            config.setRequestTimeout(TIMEOUT_MILLIS);
            // The JDK would go on sending into an HTTP/2 connection that has died silently.
            config.setHttp2Disable(true);
            config.setUserAgent("hermes");
            client = new KubernetesClientBuilder().withConfig(config).build();
        }
        return client;
    }

    /** The resource's own namespace, or else that of the pod or of the kubeconfig's context. */
    public String namespace() {
        return login().account().namespace();
    }

    private synchronized Credentials.Login login() {
        if (login == null) {
            login = credentials.login(named);
        }
        return login;
    }

    /** Throws {@link UnusableException} if the cluster does not serve the kind. */
    public ApiResource resource(String apiVersion, String kind) {
        ApiResource known = resources.get(apiVersion + " " + kind);
        if (known != null) {
            return known;
        }
        String answer = unimpersonated().raw(ApiResource.root(apiVersion));
        List<ApiResource> served = Stream.ofNullable(answer)
                .flatMap(json ->
                        client()
                                .getKubernetesSerialization()
                                .unmarshal(json, APIResourceList.class)
                                .getResources()
                                .stream())
                .filter(resource -> !resource.getName().contains("/"))
                .map(resource ->
                        new ApiResource(apiVersion, resource.getKind(), resource.getName(), resource.getNamespaced()))
                .toList();
        served.forEach(resource -> resources.put(apiVersion + " " + resource.kind(), resource));
        return served.stream()
                .filter(resource -> resource.kind().equals(kind))
                .findFirst()
                .orElseThrow(
                        () -> new UnusableException(
                                "KindUnknown",
                                "The cluster serves no kind " + kind + " in " + apiVersion
                                        + ". Install its CustomResourceDefinition, or compare the spelling with `kubectl api-resources`."));
    }

    /** Asks whether the account has these rights, without using them. */
    public Optional<Trouble> check(List<Need> needs) {
        try {
            for (Need need : needs) {
                for (String verb : need.verbs()) {
                    if (!isAllowed(need, verb)) {
                        return Optional.of(denied(verb, need.resource(), need.namespace(), needs));
                    }
                }
            }
            return Optional.empty();
        } catch (KubernetesClientException | UnusableException e) {
            return Optional.of(explain(e, needs));
        }
    }

    private boolean isAllowed(Need need, String verb) {
        String[] resource = need.resource().split("/", 2);
        var review = new SelfSubjectAccessReviewBuilder()
                .withNewSpec()
                .withNewResourceAttributes()
                .withGroup(need.group())
                .withResource(resource[0])
                .withSubresource(resource.length > 1 ? resource[1] : null)
                .withNamespace(need.namespace())
                .withVerb(verb)
                .endResourceAttributes()
                .endSpec()
                .build();
        return client().authorization()
                .v1()
                .selfSubjectAccessReview()
                .create(review)
                .getStatus()
                .getAllowed();
    }

    /**
     * Says what a failure means, and what to do.
     *
     * @param needs all that the caller needs, as far as it knows yet
     */
    public Trouble explain(Throwable failure, List<Need> needs) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof UnusableException unusable) {
                return unusable.trouble();
            }
            if (cause instanceof KubernetesClientException refusal && refusal.getCode() > 0) {
                String said =
                        refusal.getStatus() == null ? null : refusal.getStatus().getMessage();
                return refused(refusal.getCode(), requireNonNullElse(said, ""), needs);
            }
        }
        Throwable root = Throwables.getRootCause(failure);
        return new Trouble(
                "ApiUnreachable",
                "The Kubernetes API server" + location() + " cannot be reached: "
                        + requireNonNullElse(root.getMessage(), root.getClass().getSimpleName()));
    }

    /** Without a login that the URL may hold. */
    private synchronized String location() {
        return login == null ? "" : " at " + login.config().getMasterUrl().replaceAll("^\\w+://([^/]*@)?|/$", "");
    }

    private Trouble refused(int code, String said, List<Need> needs) {
        Matcher denial = DENIED.matcher(said);
        if (code == 403 && denial.find()) {
            return denied(requireNonNull(denial.group(1)), requireNonNull(denial.group(2)), denial.group(3), needs);
        }
        if (code == 404) {
            // Its definition may have been removed.
            resources.clear();
        }
        return new Trouble(
                code == 401 ? "Unauthorized" : code == 429 || code >= 500 ? "ApiUnreachable" : "ApiRefused",
                "The Kubernetes API server answered " + code + ": " + Ascii.truncate(said, LONGEST_ANSWER, "..."));
    }

    private Trouble denied(String verb, String resource, @Nullable String namespace, List<Need> needs) {
        Account runtime = login().impersonator();
        String action = verb + " " + resource + (namespace == null ? " across the cluster" : " in " + namespace);
        if (runtime == null) {
            return new Trouble("RightMissing", "The kubeconfig's user may not " + action + ". Use a context that may.");
        }
        return verb.equals("impersonate")
                ? Grants.consentMissing(runtime, login().account(), needs)
                : Grants.rightMissing(login().account(), action, needs);
    }

    /** Every account may look kinds up, so the pod asks as itself. A missing consent is then told with all that is needed. */
    private KubernetesClient unimpersonated() {
        return client().newClient(
                        new RequestConfigBuilder(client().getConfiguration().getRequestConfig())
                                .withImpersonateUsername(
                                        login().impersonator() == null
                                                ? client().getConfiguration().getImpersonateUsername()
                                                : null)
                                .build())
                .adapt(KubernetesClient.class);
    }

    @Override
    public synchronized void close() {
        if (client != null) {
            client.close();
        }
    }
}
