package io.hermes.client.outbox;

import io.hermes.client.SendResult;
import io.hermes.client.send.Collector;
import io.hermes.client.send.Envelope;
import io.hermes.client.send.Runtimes;
import io.hermes.client.support.Settings;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Sends committed rows, oldest first. A row goes only after Hermes has stored its event, and never expires. */
final class Relay {
    private final Rows rows;
    private final RelayLease lease;
    private final Runtimes runtimes;
    private final int batchSize;

    Relay(Rows rows, Settings settings, Runtimes runtimes) {
        this.rows = rows;
        this.lease = new RelayLease(rows, settings.patience().timeout().multipliedBy(2));
        this.runtimes = runtimes;
        this.batchSize = settings.batching().enough();
    }

    /** Sends all that can be sent now, and throws if a runtime's trouble has left rows behind. */
    void run(BooleanSupplier stopping) throws SQLException, IOException {
        if (rows.oldest(1, List.of()).isEmpty()) {
            return;
        }
        Map<Collector, String> troubles = new HashMap<>();
        Set<String> heldTopics = new HashSet<>();
        try {
            while (!stopping.getAsBoolean() && troubles.size() < runtimes.all().size() && lease.take()) {
                List<Rows.Row> batch = new ArrayList<>(rows.oldest(batchSize, heldTopics));
                if (batch.isEmpty()) {
                    break;
                }
                // One runtime's rows wait in order, without holding up the others'.
                batch.stream()
                        .map(Rows.Row::topic)
                        .filter(topic -> troubles.containsKey(runtimes.of(topic)))
                        .forEach(heldTopics::add);
                batch.removeIf(row -> heldTopics.contains(row.topic()));
                send(batch, troubles);
            }
        } finally {
            lease.release();
        }
        if (!troubles.isEmpty()) {
            throw new IOException(String.join("; ", troubles.values()));
        }
    }

    private void send(List<Rows.Row> batch, Map<Collector, String> troubles) throws SQLException {
        Map<Long, SendResult> results = post(batch);
        List<Long> sent = new ArrayList<>();
        Map<Long, String> refused = new HashMap<>();
        results.forEach((seq, result) -> {
            if (Collector.mayPassLater(result)) {
                troubles.put(runtimes.of(result.topic()), result.message());
            } else if (result.status() == SendResult.Status.REFUSED) {
                refused.put(seq, result.message());
            } else {
                sent.add(seq);
            }
        });
        rows.settle(sent, refused);
        results.values().stream()
                .filter(result -> !result.isSuccess() && !Collector.mayPassLater(result))
                .forEach(runtimes::failedForGood);
    }

    private Map<Long, SendResult> post(List<Rows.Row> batch) {
        Map<Long, SendResult> results = new LinkedHashMap<>();
        List<Long> seqs = new ArrayList<>();
        List<Envelope> events = new ArrayList<>();
        for (Rows.Row row : batch) {
            try {
                Envelope event = Envelope.read(row.event());
                events.add(new Envelope(event.id(), row.topic(), event.time(), event.bytes()));
                seqs.add(row.seq());
            } catch (IOException e) {
                String why = "Row " + row.seq() + " of hermes_outbox cannot be read: " + e.getMessage();
                results.put(row.seq(), new SendResult("", row.topic(), SendResult.Status.REFUSED, why));
            }
        }
        List<SendResult> answers = runtimes.post(events);
        for (int i = 0; i < seqs.size(); i++) {
            results.put(seqs.get(i), answers.get(i));
        }
        return results;
    }
}
