package io.hermes.client.send;

import io.hermes.client.HermesException;
import io.hermes.client.SendResult;
import io.hermes.client.support.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Gives each runtime a lane and a disk buffer of its own, so that one's outage holds up no other. */
public final class AsyncSender implements AutoCloseable {
    private static final String PREFIX = "runtime-";

    private final Map<Collector, Lane> lanes = new HashMap<>();
    private final Map<String, DiskBuffer> buffers = new HashMap<>();
    private final Runtimes runtimes;

    public AsyncSender(Settings settings, Runtimes runtimes) {
        this.runtimes = runtimes;
        Settings.Buffering buffering = settings.buffering();
        if (buffering != null) {
            try {
                openBuffers(settings, buffering);
            } catch (IOException e) {
                close();
                throw new HermesException("Cannot use " + buffering.folder() + " as bufferFolder: " + e, e);
            }
        }
        for (Collector runtime : runtimes.all()) {
            lanes.put(runtime, new Lane(runtime, buffers.get(folderName(runtime)), settings.batching()));
        }
    }

    /** Also opens the buffers of runtimes that are no longer endpoints: their events go where the topics now do. */
    private void openBuffers(Settings settings, Settings.Buffering buffering) throws IOException {
        for (Collector runtime : runtimes.all()) {
            Files.createDirectories(buffering.folder().resolve(folderName(runtime)));
        }
        try (Stream<Path> entries = Files.list(buffering.folder())) {
            for (Path folder : entries.filter(Files::isDirectory).toList()) {
                String name = folder.getFileName().toString();
                if (name.startsWith(PREFIX)) {
                    buffers.put(name, new DiskBuffer(folder, buffering, settings, runtimes));
                }
            }
        }
    }

    private static String folderName(Collector runtime) {
        return PREFIX + Runtimes.hash(runtime.url());
    }

    public CompletableFuture<SendResult> send(Envelope event) {
        return Objects.requireNonNull(lanes.get(runtimes.of(event.topic()))).add(event);
    }

    public long bytesInMemory() {
        return lanes.values().stream().mapToLong(Lane::bytesInMemory).sum();
    }

    public long bytesOnDisk() throws IOException {
        long bytes = 0;
        for (DiskBuffer buffer : buffers.values()) {
            bytes += buffer.bytes();
        }
        return bytes;
    }

    @Override
    public void close() {
        lanes.values().forEach(Lane::stop);
        lanes.values().forEach(Lane::awaitEnd);
        buffers.values().forEach(DiskBuffer::close);
    }
}
