package io.hermes.rules.webhook;

import static io.hermes.rules.webhook.Vectors.now;
import static io.hermes.rules.webhook.Vectors.receive;
import static io.hermes.rules.webhook.Vectors.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import com.google.common.primitives.Bytes;
import io.hermes.crds.collector.Verify;
import io.hermes.crds.collector.sender.Place;
import io.hermes.crds.collector.sender.Sender;
import io.hermes.crds.collector.sender.Signature;
import io.hermes.crds.collector.sender.Signature.Algorithm;
import io.hermes.crds.collector.sender.SortedFields;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.rules.event.Message;
import io.hermes.rules.manifest.YamlReader;
import io.hermes.rules.webhook.ProviderFile.Vector;
import io.hermes.rules.webhook.Refusal.Reason;
import io.hermes.rules.webhook.Vectors.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every provider's vectors and handshakes, and an altered, a stale and a wrongly keyed copy of each. */
class ProvidersTest {
    private static final Map<String, String> OTHER_PUBLIC_KEYS = new ConcurrentHashMap<>();

    record Case(Verify.Type type, int index, Vector vector, Webhook webhook) {
        Sender sender() {
            return Providers.file(type).provider();
        }

        Result send(WebhookRequest request) {
            return receive(webhook, request, now(vector), vector.fetched());
        }

        /** The way in which the vector is signed. A handshake may have none. */
        Optional<Signature> signature() {
            return sender().signatures().stream()
                    .filter(way -> read(way.value()) != null && (way.time() == null || read(way.time()) != null))
                    .findFirst();
        }

        String read(Place place) {
            WebhookRequest sent = request(vector);
            try {
                return new Location(place)
                        .first(new RequestValues(
                                sender().contentType() == null
                                        ? sent
                                        : sent.withHeader("content-type", sender().contentType())));
            } catch (Refusal e) {
                throw new AssertionError(e);
            }
        }

        @Override
        public String toString() {
            return type + " " + index;
        }
    }

    private static final Supplier<List<Case>> CASES = Suppliers.memoize(() -> {
        List<Case> cases = new ArrayList<>();
        for (Verify.Type type : Providers.named()) {
            List<Vector> vectors = Providers.file(type).vectors();
            for (int i = 0; i < vectors.size(); i++) {
                cases.add(new Case(type, i, vectors.get(i), Vectors.webhook(type, vectors.get(i), same -> same)));
            }
        }
        return cases;
    });

    static List<Case> all() {
        return CASES.get();
    }

    static Stream<Case> signed() {
        return all().stream().filter(one -> one.signature().isPresent());
    }

    static Stream<Case> timed() {
        return signed().filter(one -> one.signature().orElseThrow().time() != null
                || (one.signature().orElseThrow().algorithm() == Algorithm.Jwt
                        && one.vector().now() != null));
    }

    static Stream<Case> keyed() {
        return all().stream()
                .filter(one -> one.signature().isPresent() || one.vector().handshakeToken() != null);
    }

    static Stream<Case> events() {
        return all().stream().filter(one -> !one.vector().handshake());
    }

    static List<Verify.Type> providers() {
        return Providers.named();
    }

    @Test
    void everyFileIsAType() throws Exception {
        try (Stream<Path> files = Files.list(Path.of("src/main/resources/providers"))) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .containsExactlyInAnyOrderElementsOf(
                            providers().stream().map(type -> type + ".yaml").toList());
        }
    }

    @ParameterizedTest
    @MethodSource("providers")
    void aFileNamesItsSourcesAndWorksAsAUsersOwnDescription(Verify.Type type) {
        ProviderFile file = Providers.file(type);
        Vector event = file.vectors().stream()
                .filter(one -> !one.handshake())
                .findFirst()
                .orElseThrow();
        JsonNode written = YamlReader.resource(Providers.class.getResource("/providers/" + type + ".yaml"));
        Webhook custom = Vectors.webhook(
                Map.of(
                        "type",
                        "Custom",
                        "custom",
                        Json.read(written.get("provider").toString().getBytes(UTF_8))),
                event,
                same -> same);

        assertThat(file.secret()).isNotBlank();
        assertThat(file.sources()).isNotEmpty();
        assertThat(file.vectors()).allMatch(one -> one.origin() != null);
        assertThat(file.vectors().stream().filter(Vector::handshake))
                .hasSizeGreaterThanOrEqualTo(file.provider().handshakes().size());
        assertThat(receive(custom, request(event), now(event), event.fetched()).messages())
                .isNotEmpty();
    }

    @ParameterizedTest
    @MethodSource("all")
    void aVectorGivesItsEventAndItsAnswer(Case one) {
        Vector vector = one.vector();
        Result result = one.send(request(vector));

        assertThat(one.webhook().unusableKeys()).isEmpty();
        assertThat(result.refused()).isNull();
        assertThat(result.messages().isEmpty()).as("is a handshake").isEqualTo(vector.handshake());
        if (vector.answer() != null) {
            assertThat(Body.of(result.reply().body().getBytes(UTF_8), null).payload())
                    .isEqualTo(Body.of(vector.answer().getBytes(UTF_8), null).payload());
        }
        if (!vector.handshake()) {
            Message message = result.messages().get(0);
            assertThat(message).extracting(Message::id, Message::type).containsExactly(vector.id(), vector.type());
            assertThat(message.problem()).isNull();
            Object expected = vector.payload() == null
                    ? null
                    : Json.read(vector.payload().toString().getBytes(UTF_8));
            if (expected instanceof Map<?, ?> fields) {
                fields.forEach((name, value) -> assertThat(
                                RequestValues.child(message.body().payload(), (String) name))
                        .isEqualTo(value));
            } else if (expected != null) {
                assertThat(message.body().payload()).isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("events")
    void nothingThatWouldSignAnotherBodyIsStored(Case one) {
        Signature way = one.signature().orElseThrow();
        Message message = one.send(request(one.vector())).messages().get(0);
        boolean coversItsBody =
                way.value().field() != null && Scheme.placeholders(way).contains("fields");

        assertThat(message.headers() + " " + message.query()
                        + (coversItsBody ? "" : Json.text(message.body().payload())))
                .doesNotContain(one.read(way.value()));
    }

    @ParameterizedTest
    @MethodSource("signed")
    void anAlteredCopyIsRefused(Case one) throws Refusal {
        Signature way = one.signature().orElseThrow();
        WebhookRequest sent = request(one.vector());
        if (one.sender().contentType() != null) {
            sent = sent.withHeader("content-type", one.sender().contentType());
        }
        List<WebhookRequest> copies = new ArrayList<>(List.of(changed(sent, new Location(way.value()))));
        Set<String> signed = Scheme.placeholders(way);
        if (signed.contains("body") || way.bodyHash() != null) {
            copies.add(new WebhookRequest(
                    sent.method(), sent.path(), sent.query(), sent.headers(), Bytes.concat(sent.body(), new byte[] {'0'
                    })));
        }
        for (Location place : signedPlaces(one, way, sent)) {
            if (place.first(new RequestValues(sent)) != null) {
                copies.add(changed(sent, place));
            }
        }

        for (WebhookRequest copy : copies) {
            assertThat(one.send(copy).messages()).isEmpty();
            assertThatThrownBy(() -> one.webhook().verify(copy, now(one.vector()), fetched(one)))
                    .isInstanceOfSatisfying(
                            Refusal.class,
                            refusal -> assertThat(refusal.reason().status()).isEqualTo(401));
        }
    }

    private static PublicKeys fetched(Case one) {
        return one.vector().fetched() == null
                ? PublicKeys.NONE
                : PublicKeys.parse(one.vector().fetched());
    }

    private static List<Location> signedPlaces(Case one, Signature way, WebhookRequest sent) throws Refusal {
        List<Location> places = new ArrayList<>();
        for (String name : Scheme.placeholders(way)) {
            if (name.contains(":")) {
                places.addAll(new SignedText("{" + name + "}").requiredPlaces());
            } else if (name.equals("fields")
                    && new RequestValues(sent).payload() instanceof Map<?, ?> fields
                    && way.bodyHash() == null) {
                SortedFields layout = way.fields();
                fields.keySet().stream()
                        .map(String::valueOf)
                        .filter(field -> layout == null
                                || (!layout.except().contains(field)
                                        && (layout.only().isEmpty()
                                                || layout.only().contains(field))))
                        .forEach(field -> places.add(Location.field(field)));
            } else if (name.equals("ciphertext")) {
                one.sender().encryption().ciphertext().forEach(place -> places.add(new Location(place)));
            }
        }
        return places;
    }

    private static WebhookRequest changed(WebhookRequest request, Location place) throws Refusal {
        String value = place.first(new RequestValues(request));
        String body = new String(request.body(), UTF_8);
        // JSON and XML keep their spelling, so that nothing but the value differs.
        if (place.isInBody() && !request.isForm() && value.length() > 8 && body.contains(value)) {
            return new WebhookRequest(
                    request.method(),
                    request.path(),
                    request.query(),
                    request.headers(),
                    body.replace(value, other(value)).getBytes(UTF_8));
        }
        return place.write(request, other(value));
    }

    /** The same text with another character in its middle, which keeps hex and base64 well-formed. */
    private static String other(String text) {
        int at = text.length() * 3 / 4;
        return text.substring(0, at) + (text.charAt(at) == '1' ? '2' : '1') + text.substring(at + 1);
    }

    @ParameterizedTest
    @MethodSource("timed")
    void aStaleCopyIsRefused(Case one) {
        assertThatThrownBy(() -> one.webhook()
                        .verify(request(one.vector()), now(one.vector()).plus(Duration.ofDays(30)), fetched(one)))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.reason()).isEqualTo(Reason.STALE_TIMESTAMP));
    }

    @ParameterizedTest
    @MethodSource("keyed")
    void anotherKeyRefusesIt(Case one) {
        Vector vector = one.vector();
        Webhook other = Vectors.webhook(one.type(), vector, secret -> otherKey(one, secret));
        String fetched = vector.fetched() == null ? null : otherPublicKey(vector.fetched());

        assertThat(other.unusableKeys()).isEmpty();
        assertThat(receive(other, request(vector), now(vector), fetched).refused())
                .isEqualTo(Reason.WRONG_CREDENTIALS);
    }

    private static String otherKey(Case one, String secret) {
        Signature way = one.signature().orElse(null);
        if (way == null || !Key.of(way, secret).isPublic()) {
            return other(secret);
        }
        String prefix = requireNonNullElse(way.keyPrefix(), "");
        return prefix + otherPublicKey(secret.substring(prefix.length()));
    }

    private static String otherPublicKey(String key) {
        String family = PublicKeys.parse(key).withId(null).get(0).getAlgorithm().replace("EdDSA", "Ed25519");
        return OTHER_PUBLIC_KEYS.computeIfAbsent(
                family, name -> Vectors.base64(Vectors.pair(name).getPublic()));
    }

    @ParameterizedTest
    @MethodSource("events")
    void sendSignsWheneverTheKeyIsShared(Case one) {
        Vector vector = one.vector();
        var plain = WebhookRequest.of(
                "POST",
                "https://hermes.example/hooks/test",
                Map.of("Content-Type", Body.JSON),
                "{\"order\": \"4711\"}".getBytes(UTF_8));
        Signature way = one.signature().orElseThrow();

        if (vector.secret() == null || Key.of(way, vector.secret()).isPublic()) {
            assertThatThrownBy(() -> one.webhook().sign(plain, now(vector)))
                    .hasMessageContaining("only the sender can sign");
        } else {
            Result result = one.send(one.webhook().sign(plain, now(vector)));
            assertThat(result.refused()).isNull();
            assertThat(RequestValues.child(result.messages().get(0).body().payload(), "order"))
                    .isEqualTo("4711");
        }
    }
}
