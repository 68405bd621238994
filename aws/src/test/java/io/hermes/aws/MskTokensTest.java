package io.hermes.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Base64;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.regions.Region;

class MskTokensTest {
    /** The signatures are those that aws-msk-iam-auth 2.4.0 made with these keys at this time. */
    @ParameterizedTest
    @CsvSource({
        ", 3ed25ee9c9e0a5fe153cae620a079d14740972dde4c38465086d486a150da5bc",
        "a+b/c=, b58a6bd7b64e767499c7a56b9a58dc74714998f1891b8622a19a7501666d0547"
    })
    void aTokenIsSignedAsByTheLibraryOfAws(String session, String signature) {
        AwsCredentials keys = session == null
                ? AwsBasicCredentials.create("AKIDEXAMPLE", "secret")
                : AwsSessionCredentials.create("AKIDEXAMPLE", "secret", session);

        String token = MskTokens.sign(
                keys, Region.EU_WEST_1, Clock.fixed(Instant.parse("2027-01-04T18:43:48Z"), ZoneOffset.UTC));

        assertThat(token).matches("[\\w-]+");
        assertThat(new String(Base64.getUrlDecoder().decode(token), UTF_8))
                .startsWith("https://kafka.eu-west-1.amazonaws.com/?Action=kafka-cluster%3AConnect&")
                .contains("&X-Amz-Expires=900&")
                .endsWith("&X-Amz-Signature=" + signature + "&User-Agent=hermes");
    }
}
