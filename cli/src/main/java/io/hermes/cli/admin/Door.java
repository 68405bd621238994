package io.hermes.cli.admin;

import java.net.URI;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/**
 * An open way to an admin port.
 *
 * @param url ends in a slash
 * @param name what to call it in messages
 * @param namespace the one that requests are confined to, in a runtime that teams share
 * @param tls in place of the default context
 */
record Door(
        URI url, String name, String token, Optional<String> namespace, Optional<SSLContext> tls, Runnable closing) {
    @Override
    public String toString() {
        return name;
    }
}
