package io.hermes.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.http.auth.spi.signer.HttpSigner;
import software.amazon.awssdk.regions.Region;

/** Makes the bearer tokens that Amazon MSK takes for an IAM login. One is a signed URL, which nobody calls. */
public final class MskTokens {
    public static final Duration LIFE = Duration.ofMinutes(15);

    private MskTokens() {}

    public static String sign(AwsCredentials credentials, Region region, Clock clock) {
        SdkHttpRequest connect = SdkHttpRequest.builder()
                .method(SdkHttpMethod.GET)
                .protocol("https")
                .host("kafka." + region.id() + ".amazonaws.com")
                .encodedPath("/")
                .putRawQueryParameter("Action", "kafka-cluster:Connect")
                .build();
        SdkHttpRequest signed = AwsV4HttpSigner.create()
                .sign(signing -> signing.request(connect)
                        .identity(credentials)
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "kafka-cluster")
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region.id())
                        .putProperty(AwsV4HttpSigner.AUTH_LOCATION, AwsV4HttpSigner.AuthLocation.QUERY_STRING)
                        .putProperty(AwsV4HttpSigner.EXPIRATION_DURATION, LIFE)
                        .putProperty(HttpSigner.SIGNING_CLOCK, clock))
                .request();
        // MSK expects this parameter, and leaves it out of the signature.
        URI url = signed.toBuilder()
                .putRawQueryParameter("User-Agent", "hermes")
                .build()
                .getUri();
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(url.toString().getBytes(UTF_8));
    }
}
