package io.hermes.runtime.net;

import io.hermes.runtime.chore.Chore;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A value that is made from PEM files, and made again when they change. A change that cannot be used is logged once. */
final class WatchedPem<T> implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedPem.class);

    interface Maker<T> {
        T make(List<Pem> pems) throws GeneralSecurityException, IOException;
    }

    private final List<Path> files;
    private final Maker<T> maker;
    private final List<Consumer<T>> followers = new ArrayList<>();
    private final Chore watching = Chore.every("watching certificates", Duration.ofSeconds(1), this::reload);
    private List<Pem> seen;
    private String complaint = "";
    private volatile T current;

    WatchedPem(List<Path> files, Maker<T> maker) throws GeneralSecurityException, IOException {
        this.files = files;
        this.maker = maker;
        seen = files.stream().map(Pem::read).toList();
        current = maker.make(seen);
        watching.start();
    }

    T current() {
        return current;
    }

    /** Gives the follower this value and each later one. */
    synchronized void follow(Consumer<T> follower) {
        followers.add(follower);
        follower.accept(current);
    }

    synchronized void reload() {
        try {
            List<Pem> pems = files.stream().map(Pem::read).toList();
            if (!pems.equals(seen)) {
                seen = pems;
                current = maker.make(pems);
                complaint = "";
                followers.forEach(follower -> follower.accept(current));
                LOG.info("{} has changed, and is used for new connections", files.get(0));
            }
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            if (!complaint.equals(e.toString())) {
                complaint = e.toString();
                LOG.error("the earlier contents of {} stay in use: {}", files.get(0), e.getMessage());
            }
        }
    }

    @Override
    public void close() {
        watching.close();
    }
}
