package io.hermes.rules.webhook;

import io.hermes.crds.SecretRef;
import io.hermes.crds.Sizes;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.collector.WebhookCollector;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.BodyFormat;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Form;
import io.hermes.rules.event.Message;
import io.hermes.rules.event.Scope;
import io.hermes.rules.manifest.Secrets;
import io.hermes.rules.match.EventReader;
import io.hermes.rules.template.TemplateException;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A webhook collector's reading of requests: who sent one, and which messages it holds. Safe for many threads. */
public final class Webhook {
    private static final int LARGEST_BODY = 1 << 30;
    private static final int LARGEST_UNWEIGHED = 2048;
    private static final int LARGEST_UNSIGNED = 16 << 10;
    private static final int BYTES_PER_RECORD = 512;

    /** Where the bytes of an inflated or parsed body are accounted for. */
    public interface Memory {
        void take(long bytes) throws Refusal;
    }

    private final Provider provider;
    private final Credentials credentials;
    private final int maxBodySize;
    private final BodyFormat format;
    private final List<String> methods;
    private final @Nullable RequestHandshake ownHandshake;

    /** Prepares the keys that can be had. Decoding needs none. */
    public Webhook(CollectorSpec collector, Secrets secrets) {
        WebhookCollector spec = Objects.requireNonNull(collector.webhook());
        this.provider = new Provider(spec.verify(), secrets, !collector.redact().isEmpty());
        this.credentials = provider.credentials();
        this.maxBodySize = (int) Math.min(Sizes.parse(spec.maxBodySize()), LARGEST_BODY);
        this.format = BodyFormat.of(spec.format(), spec.charset());
        this.methods = spec.methods() == null
                ? List.of("POST", "PUT")
                : spec.methods().stream().map(Enum::name).distinct().toList();
        this.ownHandshake = spec.handshake() == null ? null : RequestHandshake.compile(spec.handshake());
    }

    public int maxBodySize() {
        return maxBodySize;
    }

    /** What is wrong with each key that is missing or malformed. */
    public List<String> unusableKeys() {
        return provider.unusableKeys();
    }

    /** Whether any request could pass. */
    public boolean canVerify() {
        return provider.canVerify();
    }

    /** Whether a check takes too long for a thread that serves many connections. */
    public boolean isCostlyToVerify() {
        return provider.usesPublicKeys();
    }

    /** The keys that must be fetched before this request can be verified. */
    public Optional<KeyRequest> keyRequest(WebhookRequest request, Instant now) throws Refusal {
        return provider.keyRequest(request, now);
    }

    /** Checks the raw request, and gives the Secret's key that matched, if the collector has any. */
    public Optional<SecretRef> verify(WebhookRequest request, Instant now) throws Refusal {
        return verify(request, now, PublicKeys.NONE);
    }

    /** The same, with what was fetched for {@link #keyRequest}. */
    public Optional<SecretRef> verify(WebhookRequest request, Instant now, PublicKeys fetched) throws Refusal {
        return provider.verify(request, now, fetched);
    }

    /**
     * Signs with the first usable key, as a sender would.
     *
     * @throws IllegalStateException if no key can sign
     */
    public WebhookRequest sign(WebhookRequest request, Instant now) {
        return provider.sign(request, now);
    }

    /** The messages of a request: one, its records, or those of a CloudEvents batch. What cannot be read carries its problem. */
    public List<Message> decode(WebhookRequest request) throws Refusal {
        return decode(request, bytes -> {});
    }

    /** The same as {@link #decode(WebhookRequest)}, asking before it inflates or parses a body. */
    public List<Message> decode(WebhookRequest request, Memory memory) throws Refusal {
        return messages(request, whole(request, memory), memory);
    }

    /** The request as one message: decrypted, inflated, labelled with its format, and without credentials. */
    public Message whole(WebhookRequest sent, Memory memory) throws Refusal {
        WebhookRequest request = provider.open(sent);
        Message message = Message.of(Body.of(request.body(), request.header("content-type")))
                .withHeaders(withRequestLine(credentials.storedHeaders(request.headers()), request))
                .withQuery(credentials.storedQuery(request.parameters(format.urlCharset())));
        Body body = message.body();
        ContentEncoding encoding = ContentEncoding.of(request);
        if (encoding != null) {
            try {
                body = Body.of(encoding.inflate(request.body(), maxBodySize, memory), body.contentType());
            } catch (IOException e) {
                String cause = Objects.requireNonNullElse(e.getMessage(), "it ends early");
                return message.withProblem("the body is not valid " + encoding.label() + ": " + cause);
            }
        }
        boolean structured = provider.sendsCloudEvents() && CloudEventReader.isStructured(request);
        body = structured ? body : format.typed(body);
        if (body.bytes().length > LARGEST_UNWEIGHED) {
            memory.take(body.footprint());
        }
        return message.withBody(structured ? body : format.inCharset(body));
    }

    /** The messages in {@link #whole}: itself, its records, or the events of a CloudEvents batch. */
    public List<Message> messages(WebhookRequest request, Message whole, Memory memory) throws Refusal {
        if (whole.problem() != null) {
            return List.of(whole);
        }
        List<Message> messages = provider.sendsCloudEvents() && CloudEventReader.isUsedBy(request)
                ? CloudEventReader.read(request, whole)
                : provider.identify(request, whole);
        if (!hasRecords(whole)) {
            return messages;
        }
        List<Message> records = format.records(messages.get(0), EventReader.MAX_SPLIT);
        memory.take(records.stream()
                .mapToLong(each -> each.body().footprint() + BYTES_PER_RECORD)
                .sum());
        return records;
    }

    /** Whether {@link #messages} gives the records of this {@link #whole}. */
    public boolean hasRecords(Message whole) {
        return format.cuts(whole.body());
    }

    /** Only Hermes says these, so a sender's headers of the same names go. */
    private Map<String, String> withRequestLine(Map<String, String> headers, WebhookRequest request) {
        headers.remove(BodyFormat.RECORD_HEADER);
        headers.put(Event.METHOD_HEADER, request.method());
        headers.put(Event.PATH_HEADER, Form.unescapeOrKeep(request.path(), format.urlCharset()));
        return headers;
    }

    /** The methods that bring events. */
    public List<String> methods() {
        return methods;
    }

    /** The method for a made-up request: the one that was asked for, or else POST if it is taken. */
    public String methodOr(@Nullable String asked) {
        return asked != null ? asked.toUpperCase(Locale.ROOT) : methods.contains("POST") ? "POST" : methods.get(0);
    }

    /** Refuses a method that brings no event. */
    public void checkMethod(WebhookRequest request) throws Refusal {
        if (!methods.contains(request.method())) {
            throw new Refusal(
                    Refusal.Reason.WRONG_METHOD,
                    "Send events with " + String.join(" or ", methods) + ", not " + request.method() + ".");
        }
    }

    /** Whether a request of any method may turn out, once verified, to be the collector's handshake. */
    public boolean hasSignedHandshake() {
        return ownHandshake != null && !ownHandshake.unsigned();
    }

    /** The answer to the collector's own handshake, if that needs no credentials and this is it. */
    public Optional<Reply> unsignedHandshake(WebhookRequest request, String collector, Instant now) throws Refusal {
        if (ownHandshake == null
                || !ownHandshake.unsigned()
                || request.body().length > LARGEST_UNSIGNED
                || ContentEncoding.of(request) != null) {
            return Optional.empty();
        }
        Message whole;
        try {
            whole = whole(request, bytes -> {});
        } catch (Refusal e) {
            // A stranger must not learn whether a ciphertext decrypts.
            return Optional.empty();
        }
        return ownHandshake(request, whole, collector, now);
    }

    /** The answer to the collector's own handshake. Nothing is stored, so it sees the credentials too. */
    public Optional<Reply> ownHandshake(WebhookRequest request, Message whole, String collector, Instant now)
            throws Refusal {
        if (ownHandshake == null) {
            return Optional.empty();
        }
        Message sent = whole.withHeaders(withRequestLine(new HashMap<>(request.headers()), request))
                .withQuery(request.parameters(format.urlCharset()));
        try {
            return ownHandshake.answer(Scope.of(sent, collector, now));
        } catch (TemplateException e) {
            throw new Refusal(
                    Refusal.Reason.BAD_REQUEST,
                    "This is a handshake, but its answer's " + e.expression() + " fails on it.");
        }
    }

    /** Whether the sender expects a list of receipts, however many messages there are. */
    public boolean isBatch(WebhookRequest request) {
        return provider.sendsBatches() || (provider.sendsCloudEvents() && CloudEventReader.isBatch(request));
    }

    /** The answer to a request that was refused, if it is its provider's check of the URL after all. */
    public Optional<Reply> probe(WebhookRequest request, Instant now) {
        return provider.probe(request, now);
    }

    /** The refusal to send for a request that is no {@link #probe}. A handshake fails by its credentials, not its method. */
    public Refusal refusalOf(WebhookRequest request, Refusal first, Instant now) {
        return first.reason() == Refusal.Reason.WRONG_METHOD
                        || (first.reason() == Refusal.Reason.MISSING_CREDENTIALS
                                && request.method().equals("GET"))
                ? provider.failedProbe(request, now).orElse(first)
                : first;
    }

    /** The answer to verified messages that are a handshake, and are not to be stored. */
    public Optional<Reply> handshake(WebhookRequest request, List<Message> messages, Instant now) throws Refusal {
        return messages.size() == 1 ? provider.handshake(request, messages.get(0), now) : Optional.empty();
    }

    /** What to answer in place of a receipt, once the messages are stored. */
    public Optional<Reply> acknowledgement(WebhookRequest request, List<Message> messages, Instant now) throws Refusal {
        return messages.isEmpty() ? Optional.empty() : provider.acknowledgement(request, messages.get(0), now);
    }
}
