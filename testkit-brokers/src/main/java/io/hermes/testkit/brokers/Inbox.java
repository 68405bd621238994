package io.hermes.testkit.brokers;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** The topics of a server that has no storage of its own, as files that outlive its process. A message is a line. */
public record Inbox(Path folder) {
    /** A larger message is refused. It is less than the text at which Hermes cuts a mail. */
    public static final int LARGEST = 512 << 10;

    private static final ObjectMapper JSON = new ObjectMapper();

    public void create(String topic) throws IOException {
        Files.createFile(file(topic));
    }

    public boolean has(String topic) {
        return topic.matches("\\w+") && Files.exists(file(topic));
    }

    public synchronized void add(String topic, Published message) throws IOException {
        // The line break in front ends a line that a kill has cut short.
        Files.writeString(file(topic), "\n" + JSON.writeValueAsString(message) + ";", StandardOpenOption.APPEND);
    }

    List<Published> read(String topic) throws IOException {
        List<Published> found = new ArrayList<>();
        for (String line : Files.readAllLines(file(topic))) {
            if (line.endsWith("};")) {
                found.add(JSON.readValue(line, Published.class));
            }
        }
        return found;
    }

    private Path file(String topic) {
        return folder.resolve(topic + ".topic");
    }
}
