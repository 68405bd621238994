package io.hermes.testkit.brokers;

import java.io.IOException;

/** A real broker on loopback that wants a password, and the bare client to reach it with. */
public interface Broker extends SourcePeer, TargetPeer {
    /** The server's process, for signals. */
    long pid();

    @Override
    default AutoCloseable silence() throws IOException, InterruptedException {
        return ServerProcess.suspend(pid());
    }
}
