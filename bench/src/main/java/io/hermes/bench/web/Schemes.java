package io.hermes.bench.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.hermes.bench.web.WebBench.Case;
import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Body;
import io.hermes.rules.webhook.Webhook;
import io.hermes.rules.webhook.WebhookRequest;
import io.hermes.testkit.Yaml;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The ways of signing and encrypting beyond an HMAC of the body: verify, decrypt, decode and parse on one thread. */
final class Schemes {
    private static final String SHARED = "0123456789abcdef0123456789abcdef";
    private static final String AES_KEY = "jWmYm7qr5nMoAUwZRjGtBxmz3KA1tkAj3ykkR6q2B2C";
    private static final String FORM = "application/x-www-form-urlencoded";

    private Schemes() {}

    static List<Case> cases(byte[] json, int size) throws GeneralSecurityException, JOSEException {
        WebhookRequest plain = request(json, Map.of("content-type", Body.JSON));
        List<Case> cases = new ArrayList<>();
        Map<String, String> shared = new LinkedHashMap<>();
        shared.put("Adyen", "Adyen");
        shared.put("Feishu", "Feishu");
        shared.put("DingTalk", "DingTalk, params: {ownerKey: a}, decryptionKeyRefs: [{name: s, key: aes}]");
        shared.put("Jwt-HS256", custom("Jwt", ""));
        shared.put(
                "AesGcm",
                custom(
                        "HmacSHA256",
                        ", encryption: {cipher: AesGcm, ciphertext: [{field: c}], nonce: {field: iv}, useSecret: true}"));
        shared.forEach((kind, verify) -> {
            Webhook webhook = webhook(verify, SHARED);
            cases.add(reading(kind, size, webhook, webhook.sign(plain, Instant.EPOCH)));
        });
        KeyPair rsa = pair("RSA");
        cases.add(signed("RsaSHA256", "SHA256withRSA", rsa, json, size));
        cases.add(signed("EcdsaSHA256", "SHA256withECDSA", pair("EC"), json, size));
        cases.add(signed("Ed25519", "Ed25519", pair("Ed25519"), json, size));

        var token = new SignedJWT(
                new JWSHeader(JWSAlgorithm.RS256),
                new JWTClaimsSet.Builder().issuer("bench").build());
        token.sign(new RSASSASigner(rsa.getPrivate()));
        cases.add(reading(
                "Jwt-RS256",
                size,
                webhook(custom("Jwt", ""), rsa),
                request(json, Map.of("content-type", Body.JSON, "s", token.serialize()))));

        String text = new String(json, UTF_8);
        String sign = Base64.getEncoder()
                .encodeToString(sign("SHA256withRSA", rsa, ("app_id=1&body=" + text).getBytes(UTF_8)));
        String form = "app_id=1&body=" + URLEncoder.encode(text, UTF_8) + "&sign=" + URLEncoder.encode(sign, UTF_8);
        cases.add(reading(
                "Alipay",
                size,
                webhook("Alipay, params: {appId: '1'}", rsa),
                request(form.getBytes(UTF_8), Map.of("content-type", FORM))));
        return cases;
    }

    private static String custom(String algorithm, String more) {
        return "Custom, custom: {signatures: [{algorithm: " + algorithm + ", value: {header: S}}]" + more + "}";
    }

    private static Case signed(String algorithm, String jdkName, KeyPair pair, byte[] json, int size)
            throws GeneralSecurityException {
        String signature = HexFormat.of().formatHex(sign(jdkName, pair, json));
        return reading(
                algorithm,
                size,
                webhook(custom(algorithm, ""), pair),
                request(json, Map.of("content-type", Body.JSON, "s", signature)));
    }

    private static KeyPair pair(String family) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(family);
        if (!family.equals("Ed25519")) {
            generator.initialize(family.equals("RSA") ? 2048 : 256);
        }
        return generator.generateKeyPair();
    }

    private static byte[] sign(String jdkName, KeyPair pair, byte[] text) throws GeneralSecurityException {
        var signer = java.security.Signature.getInstance(jdkName);
        signer.initSign(pair.getPrivate());
        signer.update(text);
        return signer.sign();
    }

    private static WebhookRequest request(byte[] body, Map<String, String> headers) {
        return WebhookRequest.of("POST", "https://hermes/in", headers, body);
    }

    private static Webhook webhook(String verify, KeyPair pair) {
        return webhook(
                verify, Base64.getEncoder().encodeToString(pair.getPublic().getEncoded()));
    }

    private static Webhook webhook(String verify, String secret) {
        var spec = Rules.parse(Yaml.collector(
                        "in", "webhook: {verify: {type: " + verify + ", secretRefs: [{name: s, key: k}]}}"))
                .collector("in")
                .orElseThrow();
        return new Webhook(spec, ref -> Optional.of((ref.key().equals("aes") ? AES_KEY : secret).getBytes(UTF_8)));
    }

    private static Case reading(String kind, int size, Webhook webhook, WebhookRequest request) {
        return Readings.reading("scheme-" + kind, size, webhook, request);
    }
}
