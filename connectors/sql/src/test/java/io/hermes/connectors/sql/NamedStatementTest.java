package io.hermes.connectors.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamedStatementTest {
    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '`', textBlock = """
            SELECT :a, :b_2, :a                          → [a, b_2, a]
            SELECT :a::text, x::int, 名:: text, :名      → [a, 名]
            SELECT ':no', 'it''s :no', "x:no", :a        → [a]
            SELECT E'\\' :no', '\\', :a                  → [a]
            SELECT $$ :no; $$, $t$ $$ :no $t$, a$b$, :a  → [a]
            SELECT $${"a": 1}$$                          → []
            SELECT /* :no /* :no; */ :no */ :a -- :no; ' → [a]
            SELECT a[1:n], a[lo:hi], a[:hi], a[f(x) :hi] → []
            SELECT a[(:i)], a[1 + :j], a[(:k): :l]       → [i, j, k, l]
            SELECT ARRAY[:a, :b], array[[:c], [:d]]      → [a, b, c, d]
            SELECT f(x := :a), json_object('k':v)        → [a]
            SELECT :a; -- done                           → [a]
            """)
    void findsTheParams(String sql, String names) {
        assertThat(NamedStatement.parse(sql).names()).hasToString(names);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '`', textBlock = """
            SELECT 1; DROP TABLE t   → a second statement starts at line 1, column 11
            SELECT 1; ; SELECT 2     → a second statement
            SELECT 'a                → the quote ' opens at line 1, column 8
            SELECT $x$ a             → the quote $x$ opens
            SELECT 1 /* /* */        → a comment opens
            SELECT (1                → a bracket is not closed
            SELECT 1)                → not open
            SELECT $1                → write :name
            SELECT '${payload.id}'   → not a template
            -- nothing               → empty
            /* first */ commit       → COMMIT cannot be used
            """)
    void refusesAMistake(String sql, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NamedStatement.parse(sql))
                .withMessageContaining(message);
    }

    @Test
    void onOneLineNoCommentHidesTheRestAndStringsStayAsTheyAre() {
        assertThat(NamedStatement.parse("-- why\nDELETE FROM t -- only one\n  WHERE a=:a /* b */ AND c = '--\n  d'\n")
                        .line())
                .isEqualTo("DELETE FROM t WHERE a=:a AND c = '--\n  d'");
    }
}
