package io.hermes.runtime.config;

import static org.assertj.core.api.Assertions.assertThat;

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
