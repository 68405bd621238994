package io.hermes.connectors.nats;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubjectsTest {
    @ParameterizedTest
    @CsvSource({
        "a,a,true",
        ">,a.b,true",
        "a.>,a.*.c,true",
        "a.*,a.b,true",
        "a.*,a.>,false",
        "a.>,a,false",
        "a.b,a.*,false",
        "a,a.b,false"
    })
    void aFilterCoversAnotherOnlyIfItMatchesAllOfItsSubjects(String filter, String other, boolean covers) {
        assertThat(Subjects.covers(filter, other)).isEqualTo(covers);
    }
}
