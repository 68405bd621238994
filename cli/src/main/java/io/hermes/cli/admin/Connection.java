package io.hermes.cli.admin;

import static io.hermes.cli.terminal.Environment.variable;

import io.hermes.cli.terminal.CommandException;
import io.hermes.crds.HermesRuntime;
import io.hermes.rules.manifest.ManifestFiles;
import io.hermes.runtime.admin.AdminTokens;
import io.hermes.runtime.net.Pem;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which runtime a command talks to. */
public final class Connection {
    private static final String LOCAL_URL = "http://127.0.0.1:9090";
    private static final Path LOCAL_TOKEN = Path.of("data", AdminTokens.FILE);

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The admin port. Default: HERMES_URL, or else " + LOCAL_URL + ".")
    @Nullable
    String url;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "A file with an admin or OIDC token. Default: HERMES_ADMIN_TOKEN, or else the runtime's own.")
    @Nullable
    Path tokenFile;

    @Option(
            names = "--ca-file",
            paramLabel = "FILE",
            description = "PEM certificates to verify an https URL against. Default: HERMES_CA_FILE.")
    @Nullable
    Path caFile;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAMESPACE",
            description =
                    "Reach the runtime that serves this namespace through your kubeconfig. With --url, see only this namespace.")
    @Nullable
    String namespace;

    @Option(
            names = "--runtime",
            paramLabel = "NAME",
            description = "The HermesRuntime, where the namespace has several; a shared one as NAMESPACE/NAME.")
    @Nullable
    String runtime;

    @Option(
            names = "--context",
            paramLabel = "CONTEXT",
            description = "The kubeconfig context. Default: the current one.")
    @Nullable
    String context;

    private @Nullable String tokenOfFile;

    public AdminClient open() {
        if (url != null && context != null) {
            throw CommandException.wrongCall("give either --url or --context");
        }
        boolean inCluster = namespace != null
                || context != null
                || variable("HERMES_KUBECTL").isPresent();
        if (url == null && inCluster) {
            return new AdminClient(() -> Tunnel.open(context, namespace, runtime, givenToken()));
        }
        URI address =
                parse(Optional.ofNullable(url).or(() -> variable("HERMES_URL")).orElse(LOCAL_URL));
        return new AdminClient(() -> new Door(
                address, address.toString(), tokenFor(address), Optional.ofNullable(namespace), givenCa(), () -> {}));
    }

    private String tokenFor(URI address) {
        // A local runtime's token is not offered to any other machine.
        boolean local = List.of("127.0.0.1", "localhost", "[::1]").contains(address.getHost());
        return givenToken()
                .or(() -> Optional.of(LOCAL_TOKEN)
                        .filter(file -> local && Files.exists(file))
                        .map(Connection::read))
                .orElseThrow(() -> CommandException.wrongCall(
                        "there is no admin token. Set HERMES_ADMIN_TOKEN, give --token-file (hermes run keeps one in "
                                + AdminTokens.FILE + " under --data), or reach a cluster with -n NAMESPACE"));
    }

    /** The runtimes of all the cluster's namespaces. */
    public List<HermesRuntime> everyRuntime() {
        if (url != null || tokenFile != null || namespace != null || runtime != null) {
            throw CommandException.wrongCall(
                    "-A asks every runtime with its own token, so leave out --url, --token-file, -n and --runtime");
        }
        return Tunnel.runtimes(context);
    }

    /** Reaches one of them with its own token. One that was given would be shown to other teams' pods. */
    public AdminClient open(HermesRuntime one) {
        return new AdminClient(() -> Tunnel.open(
                context, one.getMetadata().getNamespace(), one.getMetadata().getName(), Optional.empty()));
    }

    /** The HermesRuntime that was named, if any. */
    public Optional<String> runtime() {
        return Optional.ofNullable(runtime);
    }

    /** A file is read anew each time, since a provider's token expires. A pipe gives its text only once. */
    private Optional<String> givenToken() {
        if (tokenFile != null && (tokenOfFile == null || Files.isRegularFile(tokenFile))) {
            tokenOfFile = read(tokenFile);
        }
        return Optional.ofNullable(tokenOfFile).or(() -> variable("HERMES_ADMIN_TOKEN"));
    }

    private Optional<SSLContext> givenCa() {
        return Optional.ofNullable(caFile)
                .or(() -> variable("HERMES_CA_FILE").map(Path::of))
                .map(Connection::trusting);
    }

    private static SSLContext trusting(Path file) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {Pem.trusting(Pem.read(file).certificates())}, null);
            return context;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw CommandException.wrongCall("--ca-file: " + e.getMessage());
        }
    }

    private static URI parse(String text) {
        try {
            URI uri = new URI((text.contains("://") ? text : "http://" + text).replaceFirst("/*$", "/"));
            if (uri.getHost() != null && List.of("http", "https").contains(uri.getScheme())) {
                return uri;
            }
            throw new URISyntaxException(text, "it needs http or https, and a host");
        } catch (URISyntaxException e) {
            throw CommandException.wrongCall(
                    "\"" + text + "\" is not a URL such as " + LOCAL_URL + ": " + e.getReason());
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file).replace("\uFEFF", "").strip();
        } catch (IOException e) {
            throw CommandException.wrongCall("the token file " + file + ": " + ManifestFiles.describe(e));
        }
    }
}
