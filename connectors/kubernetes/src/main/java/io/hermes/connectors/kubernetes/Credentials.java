package io.hermes.connectors.kubernetes;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.hermes.rules.event.Json;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the API server is, and how this process proves who it is. Nothing is read before {@link #login}. */
public interface Credentials {
    /** The operator sets this in every pod, also in one from which it withholds the token. */
    String TOKEN_FOLDER_VARIABLE = "HERMES_KUBERNETES_TOKEN_DIR";

    /**
     * How to reach the API server for one account.
     *
     * @param account with its namespace filled in
     * @param impersonator the pod's own account, or absent where the kubeconfig's user acts instead
     */
    record Login(Config config, Account account, @Nullable Account impersonator) {}

    /** Throws {@link UnusableException} if there is no token or kubeconfig. */
    Login login(Account account);

    /** The system property {@code kubeconfig} goes before KUBECONFIG, as everywhere in fabric8. */
    static Credentials ofThisProcess() {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.compute("KUBECONFIG", (name, files) -> System.getProperty("kubeconfig", files));
        return of(environment);
    }

    static Credentials of(Map<String, String> environment) {
        String folder = environment.get(TOKEN_FOLDER_VARIABLE);
        if (folder != null) {
            var server = HostAndPort.fromParts(
                    environment.getOrDefault("KUBERNETES_SERVICE_HOST", "kubernetes.default.svc"),
                    Integer.parseInt(environment.getOrDefault("KUBERNETES_SERVICE_PORT", "443")));
            return pod(URI.create("https://" + server), Path.of(folder));
        }
        List<String> files = Splitter.on(File.pathSeparator)
                .omitEmptyStrings()
                .splitToList(environment.getOrDefault("KUBECONFIG", ""));
        if (files.size() > 1 && files.stream().anyMatch(file -> new File(file).isFile())) {
            // Only this way does fabric8 merge them, as kubectl does.
            return account -> asUser(Config.autoConfigure(null), account);
        }
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        return kubeconfig(files.isEmpty() ? Path.of(home, ".kube", "config") : Path.of(files.get(0)));
    }

    /** The user of a kubeconfig's current context, who impersonates nobody. */
    static Credentials kubeconfig(Path file) {
        return account -> {
            Config config = Files.isRegularFile(file) ? Config.fromKubeconfig(file.toFile()) : null;
            if (config == null || config.getCurrentContext() == null) {
                throw new UnusableException(
                        "NoCredentials",
                        "There is no kubeconfig with a current context at " + file + ". Name one in KUBECONFIG.");
            }
            return asUser(config, account);
        };
    }

    /** A pod's own account, which impersonates. The folder holds {@code token} and {@code ca.crt}. */
    static Credentials pod(URI server, Path folder) {
        return account -> {
            Account own = subject(token(folder));
            Account named = in(own.namespace(), account);
            Path authority = folder.resolve("ca.crt");
            Config config = new ConfigBuilder(Config.empty())
                    .withMasterUrl(server.toString())
                    .withCaCertFile(Files.exists(authority) ? authority.toString() : null)
                    // The kubelet replaces it every few minutes.
                    .withOauthTokenProvider(() -> token(folder))
                    .withImpersonateUsername(named.user())
                    .withNamespace(named.namespace())
                    .build();
            return new Login(config, named, own);
        };
    }

    private static Login asUser(Config config, Account account) {
        Account named = in(requireNonNullElse(config.getNamespace(), "default"), account);
        config.setNamespace(named.namespace());
        return new Login(config, named, null);
    }

    private static Account in(String usualNamespace, Account account) {
        return account.namespace().isEmpty() ? new Account(usualNamespace, account.name()) : account;
    }

    private static String token(Path folder) {
        try {
            return Files.readString(folder.resolve("token")).strip();
        } catch (IOException e) {
            throw new UnusableException(
                    "NoCredentials",
                    "The pod has no token in " + folder + ". It is withheld from a runtime with scripts, plugins or an"
                            + " image of its own, since they could read it. Use another runtime, or set the"
                            + " HermesRuntime's spec.kubernetesToken to Always.");
        }
    }

    /** A pod template may have changed the pod's account, so its name is taken from the token. */
    private static Account subject(String token) {
        List<String> parts = Splitter.on('.').splitToList(token);
        if (parts.size() == 3 && Json.read(Base64.getUrlDecoder().decode(parts.get(1))) instanceof Map<?, ?> claims) {
            List<String> user = Splitter.on(':').splitToList(String.valueOf(claims.get("sub")));
            if (user.size() == 4) {
                return new Account(user.get(2), user.get(3));
            }
        }
        throw new UnusableException("NoCredentials", "The pod's token is not that of a ServiceAccount.");
    }
}
