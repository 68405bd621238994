package io.hermes.connectors.redis;

import java.io.IOException;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;

/** Knows which server takes the writes. Several threads may ask. */
interface Primary extends AutoCloseable {
    HostAndPort address() throws IOException;

    /** Throws unless the server behind this connection, which was opened to that address, is still the primary. */
    default void confirm(HostAndPort address, Connection connection) throws IOException {}

    /** Has {@link #address} look again, after a failure. */
    default void forget() {}

    @Override
    default void close() {}
}
