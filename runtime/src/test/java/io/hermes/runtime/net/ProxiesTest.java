package io.hermes.runtime.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProxiesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                 | example.test     | true
            ''                 | localhost        | false
            ''                 | 127.0.0.5        | false
            ''                 | [::1]            | false
            *                  | example.test     | false
            a.test, Corp.test  | API.corp.test.   | false
            .corp.test         | corp.test        | false
            *.corp.test        | api.corp.test    | false
            corp.test          | notcorp.test     | true
            corp.test:443      | corp.test        | false
            corp.test:8443     | corp.test        | true
            10.0.0.0/8         | 10.200.0.1       | false
            10.0.0.0/8         | 11.0.0.1         | true
            169.254/16,a.test  | a.test           | false
            fd00::/8           | [fd12::1]        | false
            fd00::1            | [fd00:0::1]      | false
            """)
    void noProxyNamesDomainsAddressesAndRanges(String noProxy, String host, boolean proxied) {
        var proxies = Proxies.of(Map.of("HTTPS_PROXY", "http://proxy:3128/", "no_proxy", noProxy));

        assertThat(proxies.to("https", host, 443).isPresent()).isEqualTo(proxied);
        assertThat(proxies.to("http", host, 80)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "socks5://ann:hush@proxy:1080",
                "https://ann:hush@proxy",
                "http://ann:hush%@proxy",
                "ann:hush@proxy:99999"
            })
    void aMalformedProxyIsRefusedWithoutItsLogin(String url) {
        assertThatThrownBy(() -> Proxies.of(Map.of("HTTPS_PROXY", url)))
                .hasMessageStartingWith("HTTPS_PROXY must be")
                .hasMessageNotContaining("hush");
    }
}
