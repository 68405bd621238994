package io.hermes.rules.webhook;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * The keys that must be fetched before a request can be verified. The URL has passed its guard.
 *
 * @param keyId the key that the request names, if it names one
 * @param namedByRequest whether the sender chose the URL
 */
public record KeyRequest(URI url, @Nullable String keyId, boolean namedByRequest) {}
