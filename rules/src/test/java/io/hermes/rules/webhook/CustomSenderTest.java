package io.hermes.rules.webhook;

import static io.hermes.rules.webhook.Webhooks.NOW;
import static io.hermes.rules.webhook.Webhooks.post;
import static io.hermes.rules.webhook.Webhooks.verdict;
import static io.hermes.rules.webhook.Webhooks.webhook;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import io.hermes.crds.collector.Verify;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.admit.Validation;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.rules.explain.Sample;
import io.hermes.rules.manifest.Manifests;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Senders that a user describes, and the mechanisms that no vector reaches. */
class CustomSenderTest {
    private static final String FORM = "application/x-www-form-urlencoded";

    private static Webhook custom(String description, String... secrets) {
        return webhook("Custom, custom: {" + description + "}", secrets);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "signatures: [{algorithm: HmacSHA512, encoding: Base64Url, value: {header: S, separator: ';', part: 1}, time: {header: S, separator: ';', part: 0}, timeFormat: Iso, signed: '{method} {url} {time} {body|sha256|hex}'}]",
                "signatures: [{algorithm: MD5, value: {field: sign}, signed: '{fields}&key={secret}', fields: {of: Json, pair: '=', separator: '&', except: [sign]}}]",
                "signatures: [{algorithm: HmacSHA1, value: {query: s}, signed: '{fields}{body}', fields: {of: Query, except: [s]}}]",
                "signatures: [{algorithm: Jwt, value: {header: S}, claims: {iss: [shop], sha256: ['{body|sha256|hex}']}}]",
                "signatures: [{algorithm: HmacSHA256, value: {header: S}}], encryption: {cipher: AesGcm, ciphertext: [{field: c}], nonce: {field: iv}, useSecret: true}"
            })
    void whatSendSignsPassesWithThatKeyAlone(String description) throws Refusal {
        String key = "sixteen letters!";
        Webhook rotating = custom(description, "another sixteen!", key);
        WebhookRequest signed = custom(description, key).sign(post("{\"a\":1}", "Content-Type", Body.JSON), NOW);
        byte[] altered =
                new String(signed.body(), UTF_8).replace("{", "{\"b\":2,").getBytes(UTF_8);

        assertThat(verdict(rotating, signed, NOW)).isEqualTo("s/1");
        assertThat(RequestValues.child(rotating.decode(signed).get(0).body().payload(), "a"))
                .isEqualTo(1L);
        assertThat(verdict(custom(description, "another sixteen!"), signed, NOW))
                .isEqualTo("wrong_credentials");
        assertThat(verdict(rotating, RequestEdits.withBody(signed, altered, Body.JSON), NOW))
                .isEqualTo("wrong_credentials");
    }

    @Test
    void anEcdsaKeyVerifiesAndAKeyOfAnotherKindIsNamed() throws GeneralSecurityException {
        String description = "signatures: [{algorithm: EcdsaSHA256, value: {header: S}}]";
        KeyPair pair = Vectors.pair("EC");
        var signer = java.security.Signature.getInstance("SHA256withECDSA");
        signer.initSign(pair.getPrivate());
        signer.update("{}".getBytes(UTF_8));

        assertThat(verdict(
                        custom(description, Vectors.base64(pair.getPublic())),
                        post("{}", "S", HexFormat.of().formatHex(signer.sign())),
                        NOW))
                .isEqualTo("s/0");
        assertThat(custom(description, Vectors.base64(Vectors.pair("Ed25519").getPublic()))
                        .unusableKeys())
                .containsExactly("the key s/0 is a public key of another kind than EcdsaSHA256 needs");
    }

    @Test
    void aPublicKeyNeverServesAsAJwtsSharedSecretAndNoTokenIsUnsigned() {
        String key = Vectors.base64(Vectors.pair("EC").getPublic());
        Webhook webhook = custom("signatures: [{algorithm: Jwt, value: {header: S}}]", key);
        String hmac = Jwt.sign(
                new Key(key, key.getBytes(UTF_8), null, PublicKeys.NONE), Map.of(), NOW, Duration.ofMinutes(1));

        assertThat(verdict(webhook, post("", "S", hmac), NOW)).isEqualTo("wrong_credentials");
        assertThat(verdict(webhook, post("", "S", "eyJhbGciOiJub25lIn0.e30."), NOW))
                .isEqualTo("malformed_credentials");
    }

    @Test
    void aSignedFormCannotGainFieldsOrBeReadAsJson() {
        Webhook webhook = custom(
                "signatures: [{algorithm: HmacSHA256, value: {header: S}, signed: '{fields}', fields: {skipEmpty: true}}]",
                "k");
        WebhookRequest signed = webhook.sign(post("id=1", "Content-Type", FORM), NOW);

        assertThat(List.of(
                        "id=1",
                        "id=1&id=1",
                        "id=1&id=",
                        "{\"paid\":true,\"x\":\"&id=1&\"}",
                        "\uFEFF{\"x\":\"&id=1&\"}"))
                .map(body -> verdict(webhook, RequestEdits.withBody(signed, body.getBytes(UTF_8), FORM), NOW))
                .containsExactly(
                        "s/0", "wrong_credentials", "wrong_credentials", "wrong_credentials", "wrong_credentials");
    }

    @Test
    void adyenTakesNoSecondItemAndAnUnsignedIdRenamesNothing() {
        var adyen = Providers.file(Verify.Type.Adyen).vectors().get(0);
        var svix = Providers.file(Verify.Type.StandardWebhooks).vectors().get(1);

        assertThat(verdict(
                        webhook("Adyen", adyen.secret()),
                        post(adyen.body().replace("}]}", "},{}]}"), "Content-Type", Body.JSON),
                        NOW))
                .isEqualTo("wrong_credentials");
        assertThat(verdict(
                        webhook("StandardWebhooks", svix.secret()),
                        Vectors.request(svix).withHeader("webhook-id", "new"),
                        Vectors.now(svix)))
                .isEqualTo("wrong_credentials");
    }

    @Test
    void aProofIsMadeWithTheKeyThatSigned() {
        String description =
                "signatures: [{algorithm: HmacSHA256, value: {header: S}}], handshakes: [{ifPresent: {field: c},"
                        + " proof: {algorithm: HmacSHA256, signed: '{field:c}'}, respond: {text: '${steps.proof}'}}]";
        WebhookRequest signed = custom(description, "new").sign(post("{\"c\":\"x\"}"), NOW);

        assertThat(Vectors.receive(custom(description, "old", "new"), signed, NOW, null)
                        .reply()
                        .body())
                .isEqualTo(Hashing.hmacSha256("new".getBytes(UTF_8))
                        .hashString("x", UTF_8)
                        .toString());
    }

    @Test
    void dingTalksAnswerIsSuccessAsDingTalkWouldSendIt() {
        var vector = Providers.file(Verify.Type.DingTalk).vectors().get(0);
        Webhook webhook = Vectors.webhook(Verify.Type.DingTalk, vector, same -> same);
        String answer = Vectors.receive(webhook, Vectors.request(vector), Vectors.now(vector), null)
                .reply()
                .body();
        String query = ((Map<?, ?>) Json.read(answer.getBytes(UTF_8)))
                .entrySet().stream()
                        .filter(field -> !field.getKey().equals("encrypt"))
                        .map(Object::toString)
                        .collect(Collectors.joining("&"));

        assertThat(Vectors.receive(webhook, post("/?" + query, answer.getBytes(UTF_8)), Vectors.now(vector), null)
                        .messages())
                .singleElement()
                .extracting(message -> message.body().payload())
                .isEqualTo("success");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            algorithm: HmacSHA256, value: {header: S}, signed: '{bdoy}'}]          @ custom.signatures[0].signed @ there is no placeholder {bdoy}
            algorithm: HmacSHA256, value: {header: S}, signed: '{body|sha265}'}]   @ custom.signatures[0].signed @ sha256
            algorithm: HmacSHA256, value: {header: S, query: s}}]                  @ custom.signatures[0].value  @ exactly one of
            algorithm: HmacSHA256}]                                                @ custom.signatures[0].value  @ required
            algorithm: Hmac256, value: {header: S}}]                               @ custom.signatures[0].algorithm @ HmacSHA256
            algorithm: SHA256, value: {header: S}}]                                @ custom.signatures[0]        @ anyone can compute SHA256
            algorithm: HmacSHA256, value: {header: S}, time: {header: T}}]         @ custom.signatures[0]        @ put {time} into signed
            algorithm: HmacSHA256, value: {field: s}}]                             @ custom.signatures[0]        @ cannot sign {body}
            algorithm: HmacSHA256, value: {header: S}, signed: '{param:a}'}]       @ custom.signatures[0]        @ add {name: a} to params
            algorithm: Token, value: {header: S}, signed: '{body}'}]               @ custom.signatures[0]        @ remove signed
            algorithm: Ed25519, value: {header: S}, keyUrl: {url: 'http://a.example/k'}}] @ keyUrl.url           @ no https:// URL
            algorithm: Ed25519, value: {header: S}, keyUrl: {from: {header: U}}}]  @ keyUrl                      @ both from and pattern
            algorithm: Ed25519, value: {header: S}, keyUrl: {url: 'https://a.example/k'}}] @ verify              @ remove secretRefs
            algorithm: Token, value: {header: S}}], id: ['${paylod.id}']           @ custom.id[0]                @ payload
            algorithm: Token, value: {header: S}}], handshakes: [{respond: {}}]    @ custom.handshakes[0]        @ set ifPresent or when
            algorithm: Token, value: {header: S}}], params: [{name: shop}]         @ verify                      @ needs params.shop
            algorithm: Token, value: {header: S}}], encryption: {cipher: AesCbc, ciphertext: [{field: c}]} @ verify @ decryptionKeyRefs
            """)
    void validateSaysWhereAMistakeIsAndWhatWouldWork(String description, String field, String remedy) {
        String yaml = """
                apiVersion: hermes.io/v1alpha1
                kind: HermesCollector
                metadata: {name: it}
                spec: {webhook: {verify: {type: Custom, secretRefs: [{name: s, key: k}], custom: {signatures: [{%s}}}}
                """;

        assertThat(Validation.of(Manifests.parse("it.yaml", yaml.formatted(description)), true))
                .map(Object::toString)
                .filteredOn(finding -> finding.contains("error"))
                .singleElement()
                .asString()
                .contains(field, remedy);
    }

    @Test
    void aGetThatIsNoHandshakeFailsByItsMethod() {
        assertThat(Vectors.receive(
                                webhook("Meta", "key"), WebhookRequest.of("GET", "/", Map.of(), new byte[0]), NOW, null)
                        .refused())
                .isEqualTo(Refusal.Reason.WRONG_METHOD);
    }

    @Test
    void anUnsignedHandshakeDoesNotTellAStrangerWhatDecrypts() throws Refusal {
        var spec = Rules.parse("""
                {apiVersion: hermes.io/v1alpha1, kind: HermesCollector, metadata: {name: it}, spec: {webhook: {
                  verify: {type: Feishu, secretRefs: [{name: s, key: k}]},
                  handshake: {unsigned: true, when: has(query.ping), respond: {}}}}}""");
        var webhook = new Webhook(spec.collector("it").orElseThrow(), ref -> Optional.of("key".getBytes(UTF_8)));

        assertThat(webhook.unsignedHandshake(post("{\"encrypt\": \"AAAA\"}"), "it", NOW))
                .isEmpty();
    }

    @Test
    void anIdThatIsAHashGivesNoWayToTryValuesForARedactedField() throws Refusal {
        String body = "{\"object\": \"page\", \"pin\": 1234}";
        String redact = ", redact: [$.payload.pin]";
        String id = idFromMeta(redact, "key", body);

        assertThat(Hashing.sha256().hashString(body, UTF_8).toString())
                .startsWith(idFromMeta("", "key", body))
                .doesNotStartWith(id);
        assertThat(Hashing.hmacSha256("key".getBytes(UTF_8))
                        .hashString(body, UTF_8)
                        .toString())
                .doesNotStartWith(id);
        assertThat(id)
                .isEqualTo(idFromMeta(redact, "key", body))
                .isNotEqualTo(idFromMeta(redact, "another key", body))
                .isNotEqualTo(idFromMeta(redact, "key", body.replace("1234", "1235")));
    }

    private static String idFromMeta(String settings, String secret, String body) throws Refusal {
        Rules rules = Rules.parse("""
                {apiVersion: hermes.io/v1alpha1, kind: HermesCollector, metadata: {name: it}, spec: {webhook: {verify: {
                  type: Meta, secretRefs: [{name: s, key: k}], handshakeTokenRefs: [{name: s, key: t}]}}%s}}""".formatted(settings));
        return new Webhook(rules.collector("it").orElseThrow(), ref -> Optional.of(secret.getBytes(UTF_8)))
                .decode(post(body, "Content-Type", Body.JSON))
                .get(0)
                .id();
    }

    @Test
    void aPreviewAnswersAHandshakeWithoutKnowingItsToken() {
        Rules rules = Rules.parse("""
                {apiVersion: hermes.io/v1alpha1, kind: HermesCollector, metadata: {name: it}, spec: {webhook: {verify: {
                  type: Meta, secretRefs: [{name: s, key: k}], handshakeTokenRefs: [{name: s, key: t}]}}}}""");
        var sample = new Sample("it", Map.of(), "hub.challenge=7&hub.verify_token=any", new byte[0], null, "GET", null);

        assertThat(sample.answer(rules, NOW, Map.of()).orElseThrow().body()).isEqualTo("7");
    }

    @Test
    void aWrongHandshakeTokenIsNamedAlsoWhereGetBringsEvents() {
        Rules rules = Rules.parse("""
                {apiVersion: hermes.io/v1alpha1, kind: HermesCollector, metadata: {name: it}, spec: {webhook: {methods: [GET], verify: {
                  type: Meta, secretRefs: [{name: s, key: k}], handshakeTokenRefs: [{name: s, key: t}]}}}}""");
        var webhook = new Webhook(rules.collector("it").orElseThrow(), ref -> Optional.of("key".getBytes(UTF_8)));
        var request = new WebhookRequest("GET", "/", "hub.challenge=7&hub.verify_token=other", Map.of(), new byte[0]);

        assertThat(Vectors.receive(webhook, request, NOW, null).refused()).isEqualTo(Refusal.Reason.WRONG_CREDENTIALS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            verify: {type: None}, respond: {text: '${size(events)} of ${payload.batch}'} | 0 of b1
            verify: {type: Adyen, secretRefs: [{name: s, key: k}]}                       | [accepted]
            """)
    void aPreviewAnswersAnEmptyBatchAsTheRuntimeDoes(String webhook, String answer) {
        Rules rules = Rules.parse("""
                {apiVersion: hermes.io/v1alpha1, kind: HermesCollector, metadata: {name: it},
                 spec: {webhook: {%s}, split: payload.items}}""".formatted(webhook));
        var sample = new Sample("it", Map.of(), "", "{\"batch\": \"b1\", \"items\": []}".getBytes(UTF_8), null);

        assertThat(sample.answer(rules, NOW, Map.of()).orElseThrow().body()).isEqualTo(answer);
    }
}
