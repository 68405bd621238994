package io.hermes.runtime.collect.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import io.hermes.rules.webhook.KeyRequest;
import io.hermes.rules.webhook.PublicKeys;
import io.hermes.testkit.ManualClock;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class KeyCacheTest {
    private final ManualClock clock = new ManualClock();
    private final List<CompletableFuture<String>> fetches = new ArrayList<>();
    private final KeyCache cache = new KeyCache(
            (url, named) -> {
                fetches.add(new CompletableFuture<>());
                return fetches.get(fetches.size() - 1);
            },
            clock);

    private CompletableFuture<PublicKeys> get(String path, String keyId) {
        return cache.get(new KeyRequest(URI.create("https://keys.example/" + path), keyId, false));
    }

    private static String jwks(String keyId) throws JOSEException {
        return new JWKSet(new ECKeyGenerator(Curve.P_256).keyID(keyId).generate()).toString();
    }

    @Test
    void oneFetchServesAllAndAnUnknownKeyIsLookedForSeldom() throws JOSEException {
        var waiting = List.of(get("k", "a"), get("k", "a"));
        fetches.get(0).complete(jwks("a"));

        assertThat(waiting).allMatch(keys -> keys.join().mayHold("a"));
        assertThat(get("k", "b").join().mayHold("b")).isFalse();
        clock.advance(KeyCache.BETWEEN_FETCHES);
        assertThat(get("k", "a")).isCompleted();
        assertThat(fetches).hasSize(1);

        var rotated = get("k", "b");
        fetches.get(1).complete(jwks("b"));
        assertThat(rotated.join().mayHold("b")).isTrue();
    }

    @Test
    void oldKeysServeForADayWhileTheirHostIsAway() throws JOSEException {
        var first = get("k", "a");
        fetches.get(0).complete(jwks("a"));
        clock.advance(KeyCache.FRESH.plusSeconds(1));

        assertThat(get("k", "a")).isCompletedWithValue(first.join());
        fetches.get(1).complete("<html>");
        assertThat(get("k", "a")).isCompletedWithValue(first.join());
        clock.advance(KeyCache.USABLE);
        assertThat(get("k", "a")).isNotDone();
    }

    @Test
    void madeUpUrlsCauseFewFetchesAndPushNoKeyOut() throws JOSEException {
        var good = get("good", "a");
        fetches.get(0).complete(jwks("a"));
        for (int i = 0; i < 200; i++) {
            var unused = get("slow" + i, null);
        }
        assertThat(fetches).hasSize(1 + KeyCache.MOST_AT_ONCE);

        for (int i = 0; i < 200; i++) {
            fetches.forEach(fetch -> fetch.complete("no key"));
            var unused = get("bad" + i, null);
        }
        assertThat(fetches).hasSize(64);
        assertThat(get("good", "a")).isCompletedWithValue(good.join());
    }
}
