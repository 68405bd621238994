package io.hermes.runtime.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScrubberTest {
    private final Scrubber scrubber = new Scrubber(
            List.of("s3cret \"key\"", "https://chat.example/robot/send?access_token=0123456789abcdef0123", "abc"));

    @Test
    void hidesASecretHoweverItIsEncoded() {
        assertThat(scrubber.scrub("s3cret \"key\" s3cret \\\"key\\\" s3cret+%22key%22 czNjcmV0ICJrZXki"))
                .isEqualTo("[secret] [secret] [secret] [secret]");
    }

    @Test
    void hidesASecretUnderAnyMixtureOfEscapesAndInsideBase64() {
        var other = new Scrubber(List.of("p+ss'wörd/1"));
        assertThat(other.scrub("a p\\u002Bss&#39;w%c3%B6rd\\/1 b &amp; p%2bss&#x27;w\\u00f6rd%2F1"))
                .isEqualTo("a [secret] b &amp; [secret]");
        for (String user : List.of("a:", "ab:", "abc:")) {
            String login = Base64.getEncoder().encodeToString((user + "p+ss'wörd/1").getBytes(UTF_8));
            assertThat(other.scrub(login)).contains("[secret]").hasSizeLessThanOrEqualTo("[secret]".length() + 10);
        }
    }

    @Test
    void hidesTheTokenOfASecretUrl() {
        assertThat(scrubber.scrub("POST /robot/send?access_token=0123456789abcdef0123&timestamp=1"))
                .isEqualTo("POST /robot/send?access_token=[secret]&timestamp=1");
    }

    @Test
    void leavesOtherBytesAndShortWordsAlone() {
        byte[] binary = {(byte) 0xff, 'a', 'b', 'c'};

        assertThat(scrubber.scrub(binary)).isSameAs(binary);
    }
}
