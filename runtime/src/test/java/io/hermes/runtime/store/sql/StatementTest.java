package io.hermes.runtime.store.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatementTest {
    @Test
    void aPlainInsertOfOneRowTakesNoArrays() {
        Statement insert =
                postgres("INSERT INTO t (a, b)\nSELECT unnest(:a::uuid[]), unnest(:b) ON CONFLICT DO NOTHING");

        assertThat(insert.oneRow())
                .isEqualTo(new Statement.Text(
                        "INSERT INTO t (a, b)\nSELECT ?::uuid, ? ON CONFLICT DO NOTHING", List.of("a", "b")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO t (a) VALUES (:a::uuid[])",
                "INSERT INTO t (a) SELECT unnest(:a) FROM u WHERE b = ANY (:b)",
                "SELECT unnest(:a)"
            })
    void whatElseTakesArraysKeepsThem(String sql) {
        assertThat(postgres(sql).oneRow()).isNull();
    }

    private static Statement postgres(String sql) {
        return new Statement(Map.of(Dialect.POSTGRES, sql, Dialect.SQLITE, ""));
    }
}
