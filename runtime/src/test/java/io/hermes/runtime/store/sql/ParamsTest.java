package io.hermes.runtime.store.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParamsTest {
    private static final Columns<Integer> COLUMNS = new Columns<Integer>()
            .number("own", row -> row)
            .text("last_differs", row -> row == 99 ? null : "text")
            .text("absent", row -> null)
            .bytes("equal", row -> new byte[] {1});

    @Test
    void aColumnIsTheSameOnlyIfEveryRowAgrees() {
        assertThat(same(100, "own", "last_differs", "absent", "equal")).containsOnly("absent", "equal");
    }

    @Test
    void oneRowNeedsNoArrayAndAFewRowsKeepAll() {
        assertThat(same(1, "own", "equal")).containsOnly("own", "equal");
        assertThat(same(2, "own", "equal")).isEmpty();
    }

    @Test
    void rowsThatAreAllAlikeKeepTheArraysThatCountThem() {
        assertThat(same(100, "absent", "equal")).isEmpty();
    }

    private static Set<String> same(int rows, String... names) {
        return COLUMNS.of(IntStream.range(0, rows).boxed().toList()).sameInAllRows(List.of(names));
    }
}
