package io.hermes.runtime.store.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresUrlTest {
    private static final PostgresTls NO_FILES = new PostgresTls(Optional.empty(), Optional.empty());
    private static final PostgresTls WITH_CA = new PostgresTls(Optional.of(Path.of("ca.crt")), Optional.empty());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgresql://app:hunter2@db-rw.shop:6432,standby/app   | db-rw.shop:6432,standby:5432/app
            postgres://db                                          | db:5432/
            postgresql://[::1]:5433/a%20b+c                        | [::1]:5433/a+b%2Bc
            postgresql://x:1/y?host=a,b&port=7&dbname=app&         | a:7,b:7/app
            postgresql:///app?host=db&password=hunter2@x           | db:5432/app
            jdbc:postgresql://db/app?password=hunter2              | db:5432/app
            jdbc:postgresql://app:hunter2@db/app                   | db:5432/app
            jdbc:postgresql:app                                    | localhost:5432/app
            """)
    void theDriversUrlHoldsOnlyHostsAndTheDatabase(String url, String expected) {
        assertThat(PostgresUrl.parse(url + "\n", NO_FILES).jdbc()).isEqualTo("jdbc:postgresql://" + expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgresql://app:p%40ss+w%2Frd@db/app                  | password         | p@ss+w/rd
            postgresql://app:a?b#c:d@db/app                        | password         | a?b#c:d
            postgresql://app:old@db/app?password=p@s+s             | password         | p@s+s
            jdbc:postgresql://db/app?password=p@s+s==              | password         | p@s+s==
            postgresql://db/app?application_name=a+b%20c           | ApplicationName  | a+b c
            postgresql://db/app?fallback_application_name=a        | ApplicationName  | a
            postgresql://db/app?application_name=                  | ApplicationName  | hermes
            jdbc:postgresql://db/app?options=-c+a=b                | options          | -c a=b
            postgresql://db/app?prepareThreshold=0                 | prepareThreshold | 0
            postgresql://a,b/app?connect_timeout=20                | loginTimeout     | 40
            postgresql://db/app?keepalives=0                       | tcpKeepAlive     | false
            postgresql://db/app?load_balance_hosts=random          | loadBalanceHosts | true
            jdbc:postgresql://db/app?channelBinding=require        | channelBinding   | require
            jdbc:postgresql://db/app?channel_binding=require       | channelBinding   | require
            postgresql://db/app                                    | sslmode          | prefer
            postgresql://db/app?ssl=true                           | sslmode          | require
            postgresql://db/app?requiressl=1                       | sslmode          | require
            jdbc:postgresql://db/app?ssl                           | sslmode          | verify-full
            jdbc:postgresql://db/app?sslmode=require&ssl=true      | sslmode          | require
            postgresql://db/app?sslmode=disable&sslmode=require    | sslmode          | require
            postgresql://db/app?sslmode=require&sslrootcert=a      | sslmode          | verify-ca
            postgresql://db/app?sslmode=disable&sslrootcert=a      | sslmode          | disable
            postgresql://db/app?sslrootcert=system                 | sslmode          | verify-full
            """)
    void aParameterReachesTheDriverInItsOwnWords(String url, String property, String value) {
        assertThat(PostgresUrl.parse(url, NO_FILES).properties()).containsEntry(property, value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mysql://app:hunter2@db/app                             | postgresql://USER:PASSWORD@HOST
            host=db password=hunter2                               | postgresql://USER:PASSWORD@HOST
            postgresql://app:hun@ter2@db/app                       | %40
            postgresql://app:hun/ter2@db/app                       | %2F
            postgresql://app:hun@ter2/x@db/app                     | %40
            postgresql://app:hun@x?ter2=x@db/app                   | unknown parameter, number 1
            postgresql://app:hunter2/app                           | port
            postgresql://db?password=hun@ter2                      | put /DATABASE before
            postgresql://db:5432?password=hun@ter2                 | put /DATABASE before
            jdbc:postgresql://db?user=app&password=hun@ter2        | put /DATABASE before
            postgresql://app:hun%ter2@db/app                       | %25
            jdbc:postgresql://db/app?password=hun%ter2             | %25
            postgresql://db/app?password=hunter2%00                | %00
            postgresql://db/app?password=hun=ter2                  | %3D
            postgresql://db/app?password=hun&ter2                  | %26
            jdbc:postgresql://db/app?password=hun&ter2=x           | unknown parameter, number 2
            jdbc:postgresql://db/app;password=hunter2              | password inside its dbname
            jdbc:postgresql://db/app?user=app?password=hunter2     | password inside its user
            postgresql://db/app?sslmod=require&password=hunter2    | unknown parameter, sslmod
            jdbc:postgresql://db/app?socketFactory=a.B             | unknown parameter, socketFactory
            postgresql://db/app?sslcrl=revoked.pem                 | sets sslcrl
            postgresql://db/app?hostaddr=127.0.0.1                 | sets hostaddr
            postgresql://db/app?sslmode=hunter2                    | disable or allow or prefer
            postgresql://db/app?sslmode=                           | value for sslmode
            postgresql://db/app?ssl=false                          | Use sslmode
            postgresql://db/app?target_session_attrs=standby       | read-write
            postgresql://db/app?ssl_min_protocol_version=TLSv1.3   | TLSv1.2
            postgresql://db/app?sslrootcert=system&sslmode=require | verify-full
            postgresql://db/app?sslnegotiation=direct              | sslmode=require
            postgresql://a,b,c/app?port=1,2                        | 2 ports for 3 hosts
            postgresql:///app                                      | Unix socket
            postgresql://%2Frun%2Fpostgresql/app                   | Unix socket
            """)
    void aRefusalGivesItsReasonAndNoPartOfThePassword(String url, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PostgresUrl.parse(url, NO_FILES))
                .withMessageContaining(reason)
                .withMessageNotContaining("hun")
                .withMessageNotContaining("ter2")
                .withNoCause();
    }

    @Test
    void aCaBesideTheUrlIsNeverIgnored() {
        assertThat(PostgresUrl.parse("postgresql://db/app", WITH_CA).properties())
                .containsEntry("sslmode", "verify-full")
                .containsEntry("sslrootcert", "ca.crt");
        for (String parameter : new String[] {"sslmode=disable", "sslrootcert=other.crt"}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> PostgresUrl.parse("postgresql://db/app?" + parameter, WITH_CA))
                    .withMessageContaining("a CA is given as well");
        }
    }

    @Test
    void requireVerifiesAgainstTheUsersRootCertificate() {
        var tls = new PostgresTls(Optional.empty(), Optional.of(Path.of("root.crt")));

        assertThat(PostgresUrl.parse("postgresql://db/app?sslmode=require", tls).properties())
                .containsEntry("sslmode", "verify-ca");
    }

    @Test
    void aDatabasesNameIsEncodedForTheDriverAndShownAsItIs() {
        PostgresUrl url = PostgresUrl.parse("postgresql://db/my%20db+1%25", NO_FILES);

        assertThat(url.jdbc()).isEqualTo("jdbc:postgresql://db:5432/my+db%2B1%25");
        assertThat(url).hasToString("jdbc:postgresql://db:5432/my db+1%");
    }
}
