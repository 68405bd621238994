package io.hermes.rules.template;

import static io.hermes.rules.Samples.scope;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Scope;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionsTest {
    private static final Scope ORDER = scope("""
            {"none": null, "deep": {"none": null}, "price": 19.99, "total": 10.50, "qty": 3, "text": "19.99",
             "huge": 123456789012345678901234567890, "next": 123456789012345678901234567891, "low": -9223372036854775809,
             "u": 18446744073709551615, "vast": 1e999999999, "vaster": 1e99999999999, "prices": [0.1, 0.2, 7],
             "inner": "{\\"a\\": [1.10, null], \\"id\\": 123456789012345678901234567890}", "at": "2027-03-27T23:30:00Z"}""");

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            payload.?none.?message.orValue("none") => none
            payload.none.?message.orValue("none") => none
            payload.?none.author.name.orValue("none") => none
            payload.?deep.none.name.orValue("none") => none
            payload.?none[0].id.orValue("none") => none
            payload.none[?0].orValue("none") => none
            [payload.?prices[2], payload.?prices[?2], payload.?prices[3].orValue(0)] => [7,7,0]
            payload.?none[?"a-b"].orValue("none") => none
            payload.?deep["none"]["x"].hasValue() => false
            [payload.none, {"a": 1}].map(x, x.?a.orValue(0)) => [0,1]
            [has(payload.none.a), has(payload.none.a.b), has(payload.none[0].a), has(payload.?absent.a), has(payload.deep.none)] => [false,false,false,false,true]
            [payload.?none.orValue("missing")] => [null]
            string(12345678.5) => 12345678.5
            [string(0.00000001), string(1e21), string(21.0), string(payload.total), string(-0.0)] => ["0.00000001","1000000000000000000000.0","21.0","10.5","-0.0"]
            0.0001 * 0.001 => 0.00000010000000000000001
            [string(payload.huge), string(payload.low), string(payload.u)] => ["123456789012345678901234567890","-9223372036854775809","18446744073709551615"]
            [payload.huge + 1, payload.huge / 7, payload.huge % 11, -payload.low, payload.u + 1] => [123456789012345678901234567891,17636684144620811271604938270,7,9223372036854775809,18446744073709551616]
            double(payload.huge) => 123456789012345678901234567890
            9223372036854775807 + 1 => 9223372036854775808
            [payload.huge == payload.next, payload.huge < payload.next, payload.huge in [payload.next], [payload.huge] != [payload.next]] => [false,true,false,true]
            [payload.next, payload.huge, payload.next].distinct().sort() => [123456789012345678901234567890,123456789012345678901234567891]
            [math.greatest(payload.huge, payload.next), int(payload.huge)] => [123456789012345678901234567891,123456789012345678901234567890]
            [payload.total * payload.qty, 2 * 1.5, payload.qty + 0.5, payload.total - 1, payload.total / 2, payload.total % 2] => [31.5,3.0,3.5,9.5,5.25,0.5]
            [7 / 2, -7 / 2, -7 % 2, payload.qty / 2, 1u + 2u == 3u, int(19.99 * 100.0)] => [3,-3,-1,1,true,1998]
            [math.ceil(payload.qty), math.ceil(payload.price), math.abs(-payload.total), math.least(payload.prices)] => [3,20.0,10.5,0.1]
            [2, 1.5, payload.qty].sort() => [1.5,2,3]
            payload.prices.join("+") => 0.1+0.2+7
            string(payload.deep) + string([1, "a"]) + string(payload.none) => {"none":null}[1,"a"]
            "%02d:%02d|%5s|%-5s|%08.2f|%+d|%,d|%04x|%03d|100%%".format([7, 30, "ab", "ab", -3.14159, 5, 1234567, 255, -4]) => 07:30|   ab|ab   |-0003.14|+5|1,234,567|00ff|-04|100%
            "%.2f %.2f %.2f %,.2f".format([3.625, decimal("3.625"), payload.qty, 1234567.891]) => 3.62 3.63 3.00 1,234,567.89
            "%d %s %s %s $1".format([payload.huge, [payload.next], 12345678.5, "$2"]) => 123456789012345678901234567890 [123456789012345678901234567891] 12345678.5 $2 $1
            [decimal(payload.price) * payload.qty, int(decimal(payload.text) * 100), int(decimal(19.99) * 100.0), decimal(payload.total)] => [59.97,1999,1999,10.50]
            [decimal(0.1) + 0.2, decimal(1) / 8, decimal(2) / 3, -decimal("1.50"), decimal("1e3"), decimal("7.5") % 2] => [0.3,0.125,0.6666666666666666666666666666666667,-1.50,1000,1.5]
            [decimal("0.1") + decimal("0.2") == 0.3, decimal("1.0") == 1, decimal("1.00000000000000000001") > 1, decimal("2.50") in [2.5]] => [true,true,true,true]
            [decimal("2.675").round(2), decimal("-2.5").round(0), payload.price.round(1), payload.qty.round(2), decimal(1250).round(-2)] => [2.68,-3,20.0,3.00,1300]
            [string(decimal("1.50")), double(decimal("1.50")), math.floor(decimal("-1.5")), math.abs(decimal("-1.50"))] => ["1.50",1.5,-2,1.50]
            [payload.prices.sum(), [1, 2].sum(), [].sum(), [payload.huge, 1].sum()] => [7.3,3,0,123456789012345678901234567891]
            [payload.prices.min(), payload.prices.max(), [payload.total, 1].max(), ["b", "a"].min()] => [0.1,7,10.50,"a"]
            [timestamp(payload.at), timestamp("2027-01-01T00:00:00Z")].max() => 2027-03-27T23:30:00Z
            [json.decode(payload.inner).a, json.decode(payload.inner).id + 1, json.decode(base64.decode("WzFd"))] => [[1.10,null],123456789012345678901234567891,[1]]
            json.encode({"a": payload.total, "b": [null, "q\\""]}) + json.encode("x") => {"a":10.50,"b":[null,"q\\""]}"x"
            timestamp(payload.at).format("yyyy-MM-dd HH:mm XXX", "Asia/Shanghai") => 2027-03-28 07:30 +08:00
            (timestamp(payload.at) + duration("2h")).format("EEE d MMM HH:mm", "Europe/Berlin") => Sun 28 Mar 03:30
            timestamp(payload.at).format("yyyyMMdd") => 20270327
            sha256("abc") => ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad
            sha256(b"abc") == sha256("abc") => true
            """)
    void gives(String expression, String expected) {
        assertThat(Template.compile("${" + expression + "}").render(ORDER)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            "%q".format([1]) => does not know the clause at its character 1
            "%99999999d".format([1]) => does not know the clause
            "%d %d".format([1]) => clauses for 2 values, and is given 1
            timestamp(payload.at).format("yyyy", "Mars/Olympus") => there is no such time zone
            timestamp(payload.at).format("%Y-%m", "UTC") => has no % codes
            timestamp(payload.at).format("yyyy-MM-ddTHH", "UTC") => other letters in single quotes
            decimal("1,50") => such as "19.99"
            decimal("1e999999999") => may have 1,000 digits
            """)
    void isRefusedBeforeAnyEvent(String expression, String message) {
        assertThatThrownBy(() -> Expression.compile(expression)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            decimal(payload.vast) => may have 1,000 digits
            decimal(payload.vaster) => may have 1,000 digits
            string(payload.vast) => may have 1,000 digits
            [payload.vast, 1].sum() => may have 1,000 digits
            decimal(1).round(2000000000) => may have 1,000 digits
            [payload.huge].map(a, a*a*a*a).map(a, a*a*a*a).map(a, a*a*a*a) => may have 1,000 digits
            decimal(1) / 0 => / by zero
            decimal(payload.none) => decimal was given null, and needs a number or a string
            [payload.text].sum() => sum was given a string
            [].max() => max needs a list that is not empty
            [1, payload.text].max() => cannot be compared
            json.decode(payload.at) => json.decode was given no JSON
            payload.at.format("yyyy", "UTC") => needs a timestamp, as in timestamp(payload.at)
            payload.text * 2 => it was given a string and a number
            has(payload.absent.a) => there is no field "absent"
            payload["look-up"] + 1 => there is no field "look-up"
            payload[payload.text] => there is no field "19.99"
            payload.none.a + 1 => the field "a" is read from a value that is no object; after a null, write .?a
            payload.prices.filter(p, p > 9)[0] => the list has no element at the index 0
            int(payload.text) => the text is not such a number; int needs one like "12"
            double(payload.at) => the text is not such a number
            timestamp(payload.at.substring(0, 19)) => timestamp needs a text with a time and a zone
            timestamp(payload.qty * 600000000000) => divide milliseconds by 1000
            duration(string(payload.qty) + "d") => a day is "24h"
            """)
    void failsWithItsCause(String expression, String message) {
        Expression compiled = Expression.compile(expression);
        assertThatThrownBy(() -> compiled.evaluate(ORDER))
                .isInstanceOf(TemplateException.class)
                .hasMessageContaining(message);
    }

    @Test
    void jsonThatDoublesWithEachCallIsNotMade() {
        String quotes = "json.encode(".repeat(28) + "'\"'" + ")".repeat(28);
        String lists = "json.encode([1]" + ".map(a, [a, a, a, a])".repeat(20) + ")";
        assertThatThrownBy(() -> Expression.compile(quotes).evaluate(ORDER))
                .hasMessageContaining("16 million characters");
        assertThatThrownBy(() -> Expression.compile(lists).evaluate(ORDER)).hasMessageContaining("more than the limit");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"sha256(payload.s)", "json.decode(payload.s)", "json.encode(payload)", "decimal(payload.n) / 7"})
    void aNamespacePaysForWhatItCalls(String expression) {
        Scope large = scope("{\"s\": \"[" + "1,".repeat(20_000) + "1]\", \"n\": " + "9".repeat(900) + "}");
        var budget = new Budget(1_000);
        Expression twice = Expression.compile("[" + expression + ", " + expression + "]");
        assertThatThrownBy(() -> twice.evaluate(Scope.of(large.event(), budget)))
                .isInstanceOf(TemplateException.class);
        assertThat(budget.isExceeded()).isTrue();
        assertThat(twice.evaluate(large)).isNotNull();
    }
}
