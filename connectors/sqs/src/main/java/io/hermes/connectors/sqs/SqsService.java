package io.hermes.connectors.sqs;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import io.hermes.aws.AwsLogin;
import io.hermes.aws.RuntimeHttpClient;
import io.hermes.crds.Aws;
import io.hermes.crds.Tls;
import io.hermes.crds.report.Trouble;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Broker;
import io.hermes.runtime.broker.Fault;
import io.hermes.runtime.execute.TlsContexts;
import io.hermes.runtime.execute.http.BlockingSender;
import io.hermes.runtime.execute.http.HttpConnections;
import io.hermes.runtime.observe.Logs;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.sqs.SqsClient;

/** How to reach SQS and log in. */
final class SqsService implements Broker {
    // Ten messages of the largest size, in which JSON may write six bytes for one.
    private static final int LARGEST_ANSWER = 64 << 20;

    static {
        // The SDK would repeat what Hermes says once.
        Logs.quieten("software.amazon.awssdk");
    }

    private final QueueUrl queue;
    private final AwsLogin login;
    private final Supplier<BlockingSender> sender;

    SqsService(
            QueueUrl queue,
            @Nullable Aws aws,
            @Nullable Tls tls,
            Secrets secrets,
            Supplier<HttpConnections> connections) {
        this.queue = queue;
        login = new AwsLogin(aws, queue.endpoint().getHost(), secrets, connections);
        // A faulty certificate shows now, and not at the first call.
        var unused = TlsContexts.of(tls, secrets);
        sender = Suppliers.memoize(() -> new BlockingSender(connections.get(), tls, secrets, LARGEST_ANSWER));
    }

    /** Makes a client that waits this long for each answer. */
    SqsClient client(Duration timeout) {
        return SqsClient.builder()
                .endpointOverride(queue.endpoint())
                .region(login.region())
                .credentialsProvider(login::credentials)
                .httpClient(new RuntimeHttpClient(sender.get(), timeout))
                // One message whose digest the SDK works out differently would fail all that come with it, each time.
                .checksumValidationEnabled(false)
                .build();
    }

    @Override
    public @Nullable Fault recognise(Throwable failure) {
        if (failure instanceof AwsServiceException refusal) {
            Fault known = faultOf(refusal.awsErrorDetails().errorCode());
            return known == Fault.OTHER && refusal.statusCode() >= 500 ? Fault.UNREACHABLE : known;
        }
        return AwsLogin.recognise(failure);
    }

    /** What the code of a request's error, or of one message's, means. SQS has an old and a new spelling of some. */
    static Fault faultOf(@Nullable String code) {
        return switch (requireNonNullElse(code, "").replaceAll("^AWS\\.SimpleQueueService\\.|Exception$|\\.", "")) {
            case "InvalidClientTokenId",
                    "UnrecognizedClient",
                    "SignatureDoesNotMatch",
                    "InvalidSignature",
                    "IncompleteSignature",
                    "MissingAuthenticationToken",
                    "InvalidSecurity",
                    "ExpiredToken",
                    "RequestExpired" -> Fault.LOGIN;
            case "AccessDenied", "NotAuthorized", "KmsAccessDenied", "KMSAccessDenied" -> Fault.DENIED;
            case "NonExistentQueue", "QueueDoesNotExist" -> Fault.NO_TOPIC;
            case "InvalidMessageContents", "InvalidParameterValue", "InvalidAttributeValue", "BatchRequestTooLong" ->
                Fault.INVALID;
            default -> Fault.OTHER;
        };
    }

    @Override
    public Trouble trouble(Throwable failure) {
        return fault(failure).trouble(this, detail(failure));
    }

    /** AWS adds to a refused signature what it expected, which includes the session's token. */
    static String detail(Throwable failure) {
        Throwable cause = Throwables.getRootCause(failure);
        String text = cause instanceof AwsServiceException refusal
                        && refusal.awsErrorDetails().errorMessage() != null
                ? refusal.awsErrorDetails().errorCode() + ": "
                        + refusal.awsErrorDetails().errorMessage()
                : String.valueOf(cause.getMessage());
        return text.lines().findFirst().orElse("");
    }

    @Override
    public List<String> hosts() {
        return Stream.concat(Stream.of(queue.endpoint().getHost()), login.hosts().stream())
                .toList();
    }

    @Override
    public String toString() {
        return queue.describe();
    }
}
