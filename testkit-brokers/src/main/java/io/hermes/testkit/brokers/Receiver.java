package io.hermes.testkit.brokers;

import io.hermes.testkit.Ports;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A server in a process of its own that wants TLS and a password, and keeps what it takes in an {@link Inbox}. */
abstract class Receiver implements TargetPeer {
    final int port = Ports.free();
    final Credentials credentials = new Credentials("receiver-" + port);

    private final String serverClass;
    private final ServerProcess server;
    private final Certificate certificate;
    private final AtomicInteger topics = new AtomicInteger();
    private String password = Credentials.PASSWORD;

    Receiver(String serverClass) {
        this.serverClass = serverClass;
        server = new ServerProcess(serverClass);
        certificate = Certificate.generate(server.folder());
        server.write("tls.crt", certificate.pem());
        server.write("tls.key", certificate.keyPem());
        start();
    }

    @Override
    public final void start() {
        server.startJava(serverClass, port, password);
    }

    @Override
    public void kill() {
        server.kill();
    }

    @Override
    public AutoCloseable silence() throws IOException, InterruptedException {
        return ServerProcess.suspend(server.pid());
    }

    @Override
    public String newTopic() {
        String name = "topic" + topics.incrementAndGet();
        server.order("topic", name);
        return name;
    }

    @Override
    public List<Published> read(String topic) throws IOException {
        return new Inbox(server.folder()).read(topic);
    }

    @Override
    public void lockOut(String newPassword) {
        server.order("password", newPassword);
        password = newPassword;
    }

    @Override
    public String secret() {
        return credentials.secret(password, certificate);
    }

    @Override
    public void close() {
        server.close();
    }
}
