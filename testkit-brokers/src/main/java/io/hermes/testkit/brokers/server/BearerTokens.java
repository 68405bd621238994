package io.hermes.testkit.brokers.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hermes.testkit.brokers.SigV4;
import java.net.URI;
import java.util.Base64;
import java.util.Set;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.UnsupportedCallbackException;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerExtensionsValidatorCallback;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallback;
import org.apache.kafka.common.security.oauthbearer.internals.secured.BasicOAuthBearerToken;
import org.apache.kafka.common.security.oauthbearer.internals.unsecured.OAuthBearerUnsecuredValidatorCallbackHandler;

/** Leaves a JWT to Kafka's own validator, and checks any other token as MSK does: as a URL signed with {@link #SECRET_KEY}. */
public final class BearerTokens extends OAuthBearerUnsecuredValidatorCallbackHandler {
    public static final String SECRET_KEY = "msk-secret-key";
    /** A client that sends the extension {@code logicalCluster} must name this one. */
    public static final String CLUSTER = "lkc-1";

    @Override
    public void handle(Callback[] callbacks) throws UnsupportedCallbackException {
        if (callbacks[0] instanceof OAuthBearerValidatorCallback check
                && !check.tokenValue().contains(".")) {
            URI url = URI.create(new String(Base64.getUrlDecoder().decode(check.tokenValue()), UTF_8));
            if (url.getQuery().contains("Action=kafka-cluster:Connect")
                    && SigV4.signs(url, "eu-west-1/kafka-cluster", SECRET_KEY)) {
                check.token(new BasicOAuthBearerToken(
                        check.tokenValue(), Set.of(), System.currentTimeMillis() + 900_000, "iam", null));
            } else {
                check.error("invalid_token", null, null);
            }
        } else if (callbacks[0] instanceof OAuthBearerExtensionsValidatorCallback check
                && !check.inputExtensions()
                        .map()
                        .getOrDefault("logicalCluster", CLUSTER)
                        .equals(CLUSTER)) {
            check.error("logicalCluster", "there is no such cluster");
        } else {
            super.handle(callbacks);
        }
    }
}
