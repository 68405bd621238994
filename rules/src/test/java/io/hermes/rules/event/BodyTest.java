package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BodyTest {
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final String ORDER = "{\r\n  \"city\": \"Zürich\"\r\n}\r\n";

    @ParameterizedTest
    @CsvSource(textBlock = """
            UTF-8,      false, application/json
            UTF-8,      true,  application/json
            UTF-8,      false, Application/JSON;Charset="UTF-8"
            UTF-8,      false, application/vnd.api+json
            UTF-8,      false, application/json;
            UTF-8,      false, application/json; charset=klingon
            UTF-8,      false,
            UTF-8,      true,
            UTF-8,      false, application/x-www-form-urlencoded
            ISO-8859-1, false, application/json; charset=iso-8859-1
            GBK,        false, application/json; charset=gbk
            UTF-16LE,   true,  application/json
            UTF-16LE,   true,  application/json; charset=utf-16
            UTF-16BE,   true,
            """)
    void jsonReadsTheSameHoweverItIsSent(String charset, boolean byteOrderMark, String contentType) {
        byte[] bytes = ((byteOrderMark ? "\uFEFF" : "") + ORDER).getBytes(Charset.forName(charset));
        Body body = Body.of(bytes, contentType);

        assertThat(body.payload()).isEqualTo(Map.of("city", "Zürich"));
        assertThat(body.problem()).isEmpty();
        assertThat(body.bytes()).isSameAs(bytes);
    }

    @Test
    void aFormGivesItsFields() {
        assertThat(Body.of("a=1+2&b=%C3%BC&b=&c".getBytes(UTF_8), FORM).payload())
                .isEqualTo(Map.of("a", "1 2", "b", List.of("ü", ""), "c", ""));
    }

    @Test
    void aFormThatOnlyWrapsJsonGivesTheJson() {
        assertThat(Body.of("payload=%7B%22a%22%3A1%7D".getBytes(UTF_8), FORM).payload())
                .isEqualTo(Map.of("a", 1L));
    }

    @Test
    void anythingElseIsText() {
        assertThat(Body.of("[warn] disk".getBytes(UTF_8), null).payload()).isEqualTo("[warn] disk");
        assertThat(Body.text("{}").payload()).isEqualTo("{}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": 1,} | application/json | at line 1, column 9
            {} {}     | application/json | more follows the first value
            ' '       | application/json | it is empty
            a=%FC     | application/x-www-form-urlencoded | not valid UTF-8
            """)
    void aBodyThatIsNotWhatItClaimsSaysWhy(String text, String contentType, String problem) {
        assertThat(Body.of(text.getBytes(UTF_8), contentType).problem().orElseThrow())
                .contains(problem);
    }
}
