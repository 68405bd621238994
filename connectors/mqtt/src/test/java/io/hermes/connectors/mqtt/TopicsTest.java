package io.hermes.connectors.mqtt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopicsTest {
    @ParameterizedTest
    @CsvSource({
        "a/#,a,true",
        "a/+,a,false",
        "a/+,a/,true",
        "a/+/c,a/b/+,true",
        "a/+/c,a/b/d,false",
        "'#',$SYS/x,false",
        "$SYS/#,$SYS/x,true",
        "a,a/b,false"
    })
    void filtersOverlapWhereATopicMatchesBoth(String first, String second, boolean expected) {
        assertThat(Topics.overlap(first, second)).isEqualTo(expected).isEqualTo(Topics.overlap(second, first));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a/#/b", "a+", "a/b#", "$share/group/a", "a\uffff"})
    void aFilterThatAServerWouldHangUpOnOrShareIsRefused(String filter) {
        assertThatThrownBy(() -> Topics.checkFilter(filter)).isInstanceOf(IllegalArgumentException.class);
    }
}
