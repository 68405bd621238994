package io.hermes.connectors.kafka;

import io.hermes.aws.AwsLogin;
import io.hermes.aws.MskTokens;
import java.time.Clock;
import java.util.List;

/** Logs in to Amazon MSK. Signing costs little, so each connection gets a new token. */
record IamBearer(AwsLogin login) implements Bearer {
    @Override
    public String token() {
        return MskTokens.sign(login.credentials(), login.region(), Clock.systemUTC());
    }

    @Override
    public List<String> hosts() {
        return login.hosts();
    }
}
