package io.hermes.rules.webhook;

import static io.hermes.rules.webhook.Webhooks.NOW;
import static io.hermes.rules.webhook.Webhooks.post;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alipay.api.AlipayApiException;
import com.alipay.api.internal.util.AlipaySignature;
import com.wechat.pay.java.core.cipher.AeadAesCipher;
import com.wechat.pay.java.core.cipher.RSASigner;
import com.wechat.pay.java.core.exception.ValidationException;
import com.wechat.pay.java.core.notification.NotificationParser;
import com.wechat.pay.java.core.notification.RSAPublicKeyNotificationConfig;
import com.wechat.pay.java.core.notification.RequestParam;
import io.hermes.crds.collector.Verify;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.rules.webhook.ProviderFile.Vector;
import io.hermes.rules.webhook.Refusal.Reason;
import io.hermes.rules.webhook.Vectors.Result;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.security.KeyPair;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Alipay's and WeChat Pay's own libraries sign, encrypt and judge the same requests as Hermes. */
class MakersLibrariesTest {
    private static final KeyPair KEYS = Vectors.pair("RSA");
    private static final String PUBLIC = Vectors.base64(KEYS.getPublic());
    private static final Vector WECHAT =
            Providers.file(Verify.Type.WeChatPay).vectors().get(0);
    private static final Webhook ALIPAY = Webhooks.webhook("Alipay, params: {appId: '2021'}", PUBLIC);

    private static Result alipay(Map<String, String> fields, String charset) {
        Charset bytes = Charset.forName(charset);
        String form = fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), bytes))
                .collect(Collectors.joining("&"));
        return Vectors.receive(
                ALIPAY,
                post(form, "Content-Type", "application/x-www-form-urlencoded; text/html; charset=utf-8"),
                NOW,
                null);
    }

    private static Map<String, String> signed(int version, String charset, String subject, String app)
            throws AlipayApiException {
        Map<String, String> fields = new HashMap<>(Map.of(
                "app_id",
                app,
                "notify_id",
                "n1",
                "charset",
                charset,
                "sign_type",
                "RSA2",
                "subject",
                subject,
                "total_amount",
                "88.00"));
        String content = version == 1
                ? AlipaySignature.getSignCheckContentV1(new HashMap<>(fields))
                : AlipaySignature.getSignCheckContentV2(new HashMap<>(fields));
        fields.put("sign", AlipaySignature.rsaSign(content, Vectors.base64(KEYS.getPrivate()), charset, "RSA2"));
        return fields;
    }

    private static boolean alipayAccepts(int version, Map<String, String> fields, String charset)
            throws AlipayApiException {
        return version == 1
                ? AlipaySignature.rsaCheckV1(new HashMap<>(fields), PUBLIC, charset, "RSA2")
                : AlipaySignature.rsaCheckV2(new HashMap<>(fields), PUBLIC, charset, "RSA2");
    }

    @ParameterizedTest
    @CsvSource({
        "1,GBK,绿茶 500g",
        "1,GBK,丂與龍",
        "1,utf-8,绿茶 🍵",
        "1,utf-8,a=b&c+d %41",
        "1,utf-8,' x '",
        "1,GBK,''",
        "1,GBK,' '",
        "2,GBK,绿茶",
        "2,utf-8,''"
    })
    void alipayAgreesOnSignatures(int version, String charset, String subject) throws AlipayApiException {
        Map<String, String> fields = signed(version, charset, subject, "2021");
        Result result = alipay(fields, charset);

        assertThat(alipayAccepts(version, fields, charset)).isTrue();
        assertThat(result.refused()).isNull();
        assertThat(result.messages().get(0).body().payload()).isEqualTo(fields);
        assertThat(result.messages().get(0).body().contentType())
                .isEqualTo("application/x-www-form-urlencoded" + (charset.equals("GBK") ? "; charset=GBK" : ""));
        assertThat(result.reply().body()).isEqualTo("success");

        fields.put("total_amount", "0.01");
        assertThat(alipayAccepts(version, fields, charset)).isFalse();
        assertThat(alipay(fields, charset).refused()).isEqualTo(Reason.WRONG_CREDENTIALS);
    }

    @Test
    void aPaymentToAnotherAlipayMerchantIsRefused() throws AlipayApiException {
        assertThat(alipay(signed(1, "GBK", "tea", "2022"), "GBK").refused()).isEqualTo(Reason.WRONG_CREDENTIALS);
    }

    private static Object weChatPayReads(String publicKey, WebhookRequest request) {
        var config = new RSAPublicKeyNotificationConfig.Builder()
                .publicKey(publicKey)
                .publicKeyId("PUB_KEY_ID_1")
                .apiV3Key(WECHAT.decryptionKey())
                .build();
        return new NotificationParser(config)
                .parse(
                        new RequestParam.Builder()
                                .serialNumber("PUB_KEY_ID_1")
                                .timestamp(request.header("wechatpay-timestamp"))
                                .nonce(request.header("wechatpay-nonce"))
                                .signature(request.header("wechatpay-signature"))
                                .body(new String(request.body(), UTF_8))
                                .build(),
                        Map.class);
    }

    private static WebhookRequest notification(String apiKey, String associatedData) {
        String ciphertext = new AeadAesCipher(apiKey.getBytes(UTF_8))
                .encrypt(
                        associatedData.getBytes(UTF_8),
                        "0123456789ab".getBytes(UTF_8),
                        "{\"attach\":\"绿茶\"}".getBytes(UTF_8));
        String body = Json.text(Map.of(
                "id",
                "EV-2",
                "resource",
                Map.of(
                        "algorithm",
                        "AEAD_AES_256_GCM",
                        "ciphertext",
                        ciphertext,
                        "associated_data",
                        associatedData,
                        "nonce",
                        "0123456789ab")));
        String time = Long.toString(NOW.getEpochSecond());
        String signature = new RSASigner("1", KEYS.getPrivate())
                .sign(time + "\nn1\n" + body + "\n")
                .getSign();
        return post(
                body,
                "Content-Type",
                Body.JSON,
                "Wechatpay-Timestamp",
                time,
                "Wechatpay-Nonce",
                "n1",
                "Wechatpay-Signature",
                signature);
    }

    private static Result hermesReads(WebhookRequest request) {
        return Vectors.receive(Vectors.webhook(Verify.Type.WeChatPay, WECHAT, key -> PUBLIC), request, NOW, null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"transaction", ""})
    void weChatPayAgreesOnSignaturesAndDecryption(String associatedData) {
        WebhookRequest request = notification(WECHAT.decryptionKey(), associatedData);
        WebhookRequest altered = request.withHeader("wechatpay-nonce", "n2");

        assertThat(RequestValues.child(
                        hermesReads(request).messages().get(0).body().payload(), "resource"))
                .isEqualTo(weChatPayReads(PUBLIC, request))
                .isEqualTo(Map.of("attach", "绿茶"));
        assertThatThrownBy(() -> weChatPayReads(PUBLIC, altered)).isInstanceOf(ValidationException.class);
        assertThat(hermesReads(altered).refused()).isEqualTo(Reason.WRONG_CREDENTIALS);
    }

    @Test
    void weChatPayAcceptsItsProvidersVector() {
        assertThat(weChatPayReads(WECHAT.secret(), Vectors.request(WECHAT)))
                .isEqualTo(Map.of("out_trade_no", "4711", "trade_state", "SUCCESS"));
    }

    @Test
    void aWrongDecryptionKeyAsksTheSenderToTryAgain() {
        assertThat(hermesReads(notification("x".repeat(32), "")).refused()).isEqualTo(Reason.SECRET_UNAVAILABLE);
    }
}
