package io.hermes.connectors.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.rules.admit.Rules;
import io.hermes.runtime.execute.Rig;
import io.hermes.runtime.net.HostGuard;
import io.hermes.testkit.Postgres;
import io.hermes.testkit.Yaml;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.Driver;

class SqlKindTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgresql://db/shop?socketFactory=a.B     | takes no properties
            postgresql://db/shop?sslrootcert=/some/ca  | takes no properties
            postgresql://ada:hunter2@db/shop           | holds a login
            postgresql://db                            | one server and a database
            postgresql:///shop                         | one server and a database
            postgresql://a,b/shop                      | one server and a database
            postgresql://db/shop%00options             | one server and a database
            postgresql://db:70000/shop                 | from 1 to 65535
            """)
    void aUrlNamesADatabaseAndNothingElse(String url, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DatabaseUrl.parse(url))
                .withMessageContaining(message)
                .withMessageNotContaining("hunter2");
    }

    @Test
    void aDatabasesNameCannotBecomeAProperty() {
        assertThat(Driver.parseURL(
                        DatabaseUrl.parse("postgres://[::1]/a+b%3FsocketFactory=c")
                                .jdbc(),
                        null))
                .containsEntry("PGDBNAME", "a+b?socketFactory=c")
                .doesNotContainKey("socketFactory");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            params: {}                     | :total has no value
            params: {total: x, totl: x}    | has no param :totl
            params: {total: x, i: x}       | is written [(:i)]
            params: {total: x}, body: {text: x} | takes no body
            """)
    void anActionGivesTheParamsThatAreLeft(String action, String message) {
        String yaml = Yaml.OPEN_COLLECTOR
                + Yaml.executor(
                        "db",
                        "sql: {url: 'postgresql://db/shop', username: u, statement: 'SELECT :key, :total, a[:i]', params: {key: '${key}'}}")
                + Yaml.route(
                        "r",
                        "match: {collectors: [in]}, actions: [{name: a, executorRef: {name: db}, " + action + "}]");

        assertThatThrownBy(() -> Rules.parse(yaml)).hasMessageContaining(message);
    }

    @Test
    void theGuardIsAskedBeforeAConnectionIsOpened() {
        String url = "postgresql://127.0.0.1:" + Postgres.shared().port() + "/postgres";
        var spec = Rig.spec("{sql: {url: '" + url + "', username: postgres, statement: SELECT 1}}")
                .sql();
        try (var rig = new Rig();
                var connections = new Connections(DatabaseUrl.parse(url), spec, rig.secrets, HostGuard.of(Set.of()))) {
            assertThatThrownBy(() -> connections.open(Deadline.in(Duration.ofSeconds(5))))
                    .isInstanceOfSatisfying(
                            HostGuard.RefusedException.class,
                            refusal -> assertThat(Rig.verdict(new SqlFailures(DatabaseUrl.parse(url)).outcome(refusal)))
                                    .isEqualTo("FAILED AddressRefused"));
        }
    }
}
