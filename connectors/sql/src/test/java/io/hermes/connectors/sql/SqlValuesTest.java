package io.hermes.connectors.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.runtime.execute.Outcome;
import io.hermes.runtime.execute.Rig;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What goes to the server, and what comes back. */
class SqlValuesTest {
    private static final TestDatabase DATABASE = TestDatabase.create();

    @AutoClose
    private final Rig rig = new Rig();

    @BeforeAll
    static void createTypes() throws SQLException {
        DATABASE.run("""
                CREATE DOMAIN "Doc" AS jsonb; CREATE TYPE mood AS ENUM ('calm');
                CREATE SCHEMA other; CREATE DOMAIN other.tags AS text[]""");
    }

    private Outcome select(String expression, String json, String template) {
        return Rig.run(
                rig.executor("{" + DATABASE.sql("SELECT " + expression + " AS v -- last") + "}"),
                rig.call("{\"v\":" + json + "}", "v", template));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '`', textBlock = """
            :v                  → "'); DROP TABLE t; -- :v ? 华" → "'); DROP TABLE t; -- :v ? 华"
            :v::text IS NULL    → null                           → true
            :v::jsonb IS NULL   → null                           → true
            :v::numeric         → 12345678901234567890.10        → 12345678901234567890.10
            :v::text            → 10.50                          → "10.50"
            :v::bigint          → 590518626939830271             → 590518626939830271
            :v::int             → 21.0                           → 21
            :v::float8          → "NaN"                          → "NaN"
            NOT :v              → false                          → true
            :v::jsonb           → {"a":[1.50,null]}              → {"a": [1.50, null]}
            :v::jsonb           → "123"                          → "123"
            :v::"Doc"           → "text"                         → "text"
            :v::text::jsonb     → "[1]"                          → [1]
            :v::text[]          → ["a,b","\\"}\\\\","NULL",null] → ["a,b","\\"}\\\\","NULL",null]
            :v::other.tags      → ["a"]                          → ["a"]
            :v::mood[]          → ["calm"]                       → ["calm"]
            :v::numeric[]       → [[1.10],[2]]                   → [[1.10],[2]]
            :v::jsonb[]         → [[1],"a"]                      → [[1],"a"]
            :v::int[]           → []                             → []
            2 = ANY(:v)         → [1,2]                          → true
            :v::timestamptz     → "2027-03-01T17:30:00.5+08:00"  → "2027-03-01T09:30:00.500Z"
            :v::timestamp       → "2027-03-01T09:30:00Z"         → "2027-03-01T09:30:00"
            :v::date            → "2027-03-01"                   → "2027-03-01"
            :v::bytea           → "AP8="                         → "AP8="
            '{"a":1}'::jsonb?:v → "a"                            → true
            :v::jsonb ?| ARRAY['b'] OR :v::jsonb ?& '{a}' → {"a":1} → true
            (:v::int[])[2:n] FROM (SELECT 3 AS n) AS x, (SELECT 1) → [1,2,3,4] → [2,3]
            """)
    void aValueKeepsItsType(String expression, String given, String returned) {
        Outcome outcome = select(expression, given, "${payload.v}");

        assertThat(outcome.message()).isEmpty();
        assertThat(new String(outcome.output(), UTF_8)).matches("\\[\\{\"\\w+\":\\Q" + returned + "\\E}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '`', textBlock = """
            :v::int         → ${payload.?absent}                   → null
            :v::timestamptz → ${timestamp('2027-03-01T09:30:00Z')} → "2027-03-01T09:30:00Z"
            :v::interval    → ${duration('90m')}                   → "01:30:00"
            :v::numeric     → ${decimal(payload.v) * 3}            → 0.30
            :v::int         → 7                                    → 7
            """)
    void soDoesOneThatIsComputed(String expression, String template, String returned) {
        assertThat(select(expression, "0.10", template).output())
                .asString(UTF_8)
                .isEqualTo("[{\"v\":" + returned + "}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '`', textBlock = """
            :v::int    → 1.5       → the database answered 22P02: invalid input syntax for type integer: "1.5"
            :v::text[] → "{a,b}"   → :v is a string, and the statement takes a list
            :v::bytea  → "no way!" → not base64
            :v         → "\\u0000" → 0x00
            :v         → "\\ud800" → surrogate
            """)
    void aValueThatDoesNotFitIsFinal(String expression, String given, String message) {
        Outcome outcome = select(expression, given, "${payload.v}");

        assertThat(Rig.verdict(outcome)).isEqualTo("FAILED InvalidData");
        assertThat(outcome.message()).contains(message);
    }
}
