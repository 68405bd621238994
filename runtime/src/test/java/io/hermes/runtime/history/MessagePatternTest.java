package io.hermes.runtime.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessagePatternTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            the target answered 422: unknown SKU A-17    | the target answered 422: unknown SKU #
            the script exited with 3: line 12            | the script exited with 3: line #
            no order 01a2ce8b-d400-7a51-9b5c-abcdefabcdef. | no order #.
            due at 2027-01-04T09:14:00.120Z, 12.50 short | due at # short
            ann@example.com is unknown                   | # is unknown
            no customer cus_QzKxWvRtLmNp                 | no customer #
            InvalidParameterValueException: UNAUTHORIZED | InvalidParameterValueException: UNAUTHORIZED
            {"code":40001,"requestId":"abcdef"}          | {"code":40001,"requestId":"#"}
            lines 1, 2, 3 are wrong                      | lines # are wrong
            订单4711不存在                                 | 订单#不存在
            the-id of the-key costs $x                   | # of # costs $x
            ` `                                          | (no message)
            """)
    void idsAndNumbersGoAndCodesStay(String message, String pattern) {
        assertThat(MessagePattern.of(message, "the-id", "the-key")).isEqualTo(pattern);
    }

    @Test
    void aLongMessageIsCutBetweenCharacters() {
        assertThat(MessagePattern.of("😀".repeat(500), "", "")).isEqualTo("😀".repeat(200) + "…");
        assertThat(MessagePattern.of("1-".repeat(500) + "1,".repeat(500), "", ""))
                .isEqualTo("#,");
    }
}
