package io.hermes.runtime.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterTest {
    // It is already the 5th in Shanghai.
    private static final Instant NOW = Instant.parse("2027-01-04T18:00:00Z");

    @ParameterizedTest
    @CsvSource(textBlock = """
            09:14,                      '',               2027-01-04T09:14:00Z
            9:14,                       Europe/Berlin,    2027-01-04T08:14:00Z
            01:14:05.250,               Asia/Shanghai,    2027-01-04T17:14:05.250Z
            2027-01-04 09:14,           America/New_York, 2027-01-04T14:14:00Z
            2026-07-04 09:14:05,        Europe/Berlin,    2026-07-04T07:14:05Z
            2027-01-04T09:14,           +05:30,           2027-01-04T03:44:00Z
            2027-01-04,                 Europe/Berlin,    2027-01-03T23:00:00Z
            2027-01-04T09:14Z,          Europe/Berlin,    2027-01-04T09:14:00Z
            2027-01-04 09:14 +02:00,    Europe/Berlin,    2027-01-04T07:14:00Z
            2027-01-04T09:14:00 02:00,  '',               2027-01-04T07:14:00Z
            2h,                         Europe/Berlin,    2027-01-04T16:00:00Z
            """)
    void aTimeIsReadInItsZoneAndKeptAsAnInstant(String typed, String zone, String instant) {
        assertThat(Filter.parse(Map.of("since", typed, "zone", zone), NOW).named())
                .isEqualTo(Map.of("since", instant));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            since, 25:00,      'today''s time such as 09:14'
            until, 2027-02-30, a date such as
            since, yesterday,  an age such as
            zone,  Berlin,     Europe/Berlin
            field, $.payload,  field needs a value
            value, 4711,       value needs a field
            """)
    void aMistakeGetsItsRemedy(String name, String value, String remedy) {
        assertThatThrownBy(() -> Filter.parse(Map.of(name, value), NOW))
                .isInstanceOf(BadQuery.class)
                .hasMessageContaining(remedy);
    }

    @ParameterizedTest
    @ValueSource(strings = {"422", "http 422", "HTTP422", "HTTP 422"})
    void aStatusIsAReason(String typed) {
        assertThat(Filter.parse(Map.of("reason", typed), NOW).named()).containsEntry("reason", "HTTP 422");
    }

    @ParameterizedTest
    @ValueSource(strings = {"order.paid", "order.*", "*", "a\\*", "a*b", "a\\"})
    void everyTypeCanBeAskedForExactly(String type) {
        assertThat(Filter.ANY.with(Filter.Field.TYPE, Filter.exactly(type)).exactType())
                .contains(type);
    }
}
