package io.hermes.connectors.nats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hermes.crds.SecretRef;
import org.junit.jupiter.api.Test;

class NkeyLoginTest {
    // The example in the documentation of NATS.
    private static final String SEED = "SUACSSL3UAHUDXKFSNVUZRF5UHPMWZ6BFDTJ7M6USDXIEDNPPQYYYCU3VY";
    private static final SecretRef REF = new SecretRef("nats", "creds");

    @Test
    void aCredsFileGivesItsJwtAndTheSeedsPublicKey() {
        var login = new NkeyLogin(REF, """
                -----BEGIN NATS USER JWT-----
                eyJ0eXAi.eyJq-dGk_.c2ln
                ------END NATS USER JWT------

                -----BEGIN USER NKEY SEED-----
                %s
                ------END USER NKEY SEED------
                """.formatted(SEED));

        assertThat(new String(login.getJWT())).isEqualTo("eyJ0eXAi.eyJq-dGk_.c2ln");
        assertThat(new String(login.getID())).isEqualTo("UDXU4RCSJNZOIQHZNWXHXORDPRTGNJAHAHFRGZNEEJCPQTT2M7NLCNF4");
    }

    @Test
    void aMistypedSeedIsRefusedWithoutBeingShown() {
        assertThatThrownBy(() -> new NkeyLogin(REF, SEED.replace("CSSL", "CSSM")))
                .hasMessageContaining("nats")
                .hasMessageNotContaining("SUACS");
    }
}
