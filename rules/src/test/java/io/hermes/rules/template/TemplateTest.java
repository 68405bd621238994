package io.hermes.rules.template;

import static io.hermes.rules.Samples.scope;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.rules.event.Scope;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateTest {
    private static final Scope ORDER = scope("""
            {"id": 590518626939830271, "huge": 123456789012345678901234567890, "u": 18446744073709551615,
             "price": 1.10, "tiny": 0.00000001, "none": null, "name": "${event_id}",
             "items": [{"sku": "a", "price": 2.50}, {"sku": "b", "price": 1e2}]}""");

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            ${event_type} from ${headers['x-tenant']} => order.paid from acme
            ${payload.id} ${payload.huge} ${payload.price} ${payload.tiny} => 590518626939830271 123456789012345678901234567890 1.10 0.00000001
            ${payload.price > 1 ? payload.price : payload.huge} => 1.10
            ${payload.?huge.orValue(0)} => 123456789012345678901234567890
            ${payload.items.map(i, i.price)} => [2.50,1e2]
            ${{"a": payload.tiny, "b": payload.none, "c": payload.u}} => {"a":0.00000001,"b":null,"c":18446744073709551615}
            ${payload.id + 1} => 590518626939830272
            ${payload.u == 18446744073709551614u} => false
            ${payload.price * 1e7} => 11000000.0
            ${payload.items[1]} => {"sku":"b","price":1e2}
            ${payload.name} => ${event_id}
            $${payload.id} costs $5 => ${payload.id} costs $5
            ${"}" + '{' + r"\\d"} => }{\\d
            [${payload.none}${payload.?absent}] => []
            ${payload.none == null && parent_id == null} => true
            ${payload.?absent.orValue("n/a").upperAscii()} => N/A
            ${timestamp(received_at) + duration("1h")} => 2027-01-02T04:04:05Z
            ${payload.items.map(i, i.sku).join(", ")} => a, b
            ${size(events)} ${events[0].event_id} => 1 e1
            """)
    void renders(String template, String expected) {
        assertThat(Template.compile(template).render(ORDER)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            ${payload.id => the closing } or a closing quote is missing
            ${} => the expression is empty
            ${paylod.id} => did you mean "payload"?
            ${$.payload.id} => starts with a name
            ${payload.id.frobnicate()} => there is no function "frobnicate"
            ${event_type.matches("(")} => missing closing )
            ${event_type + 1} => no matching overload
            ${payload.absent} => payload.absent: payload has no field "absent"
            ${payload.items[2]} => payload.items has 2 elements
            ${payload.id.x} => payload.id is a number, not an object
            ${payload.absent + 1} => there is no field "absent"
            """)
    void namesTheExpressionAndTheCause(String template, String message) {
        assertThatThrownBy(() -> Template.compile(template).render(ORDER))
                .isInstanceOf(TemplateException.class)
                .hasMessageContaining(message);
    }

    @Test
    void encodesValuesButNotLiterals() {
        assertThat(Template.compile("<${event_id}>").render(ORDER, value -> "'" + value + "'"))
                .isEqualTo("<'e1'>");
    }

    @Test
    void aCallSeesItsKeyWhichIsNoPartOfTheEvent() {
        assertThat(Template.compile(
                                "${idempotency_key} ${idempotency_key.upperAscii()} ${has(events[0].idempotency_key)}")
                        .render(ORDER.forCall("k")))
                .isEqualTo("k K false");
    }

    @Test
    void aBatchSeesEveryEvent() {
        Scope batch = Scope.ofBatch(List.of(scope("{\"n\": 1}"), scope("{\"n\": 2}")));
        assertThat(Template.compile("${events.map(e, e.payload.n)}").render(batch))
                .isEqualTo("[1,2]");
    }

    @Test
    void theCostLimitStopsQuadraticWorkButNotLinearWork() {
        Scope numbers = scope(IntStream.range(0, 10_000).boxed().toList().toString());
        assertThat(Template.compile("${size(payload.filter(a, a % 2 == 0))}").render(numbers))
                .isEqualTo("5000");
        for (String costly : List.of("payload.exists(a, payload.exists(b, b < 0))", "payload.all(a, a in payload)")) {
            assertThatThrownBy(() -> Expression.compile(costly + " || true").test(numbers))
                    .hasMessageContaining("more than the limit");
        }
    }
}
