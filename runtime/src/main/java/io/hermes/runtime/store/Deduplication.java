package io.hermes.runtime.store;

import static java.util.Objects.requireNonNull;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.event.Event;
import io.hermes.rules.webhook.Senders;
import io.hermes.runtime.store.sql.Sql;
import io.hermes.runtime.store.sql.StoreException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Inserts those of one transaction's entries that are new, and finds out what the others are copies of. */
final class Deduplication {
    /** An entry, and the identity that it asks for. */
    private record Claim(Entry entry, UUID identity) {}

    private final Sql sql;
    private final List<Entry> inserted = new ArrayList<>();
    private final Map<UUID, Placed> copies = new HashMap<>();
    private final List<RepeatRows.Candidate> repeats = new ArrayList<>();
    private final Set<UUID> unmatched = new HashSet<>();
    private int knownIds;

    Deduplication(Sql sql, List<Entry> entries, DuplicateCheck check) {
        this.sql = sql;
        List<Claim> claims = new ArrayList<>(entries.size());
        entries.forEach(entry -> claims.add(new Claim(entry, entry.identity())));
        List<Claim> taken = insert(claims, check);
        if (!taken.isEmpty()) {
            settle(taken);
            // Deliveries with one ordering key are queued in the order of their entries.
            Map<UUID, Integer> order = new HashMap<>();
            entries.forEach(entry -> order.putIfAbsent(entry.ref(), order.size()));
            inserted.sort(Comparator.comparing(entry -> requireNonNull(order.get(entry.ref()))));
        }
    }

    /** The new events, as they were stored. */
    List<Entry> inserted() {
        return inserted;
    }

    Placed placed(Entry entry) {
        Placed copy = copies.get(entry.ref());
        return copy != null
                ? new Placed(copy.ref(), copy.repeat(), unmatched.contains(copy.ref()))
                : Placed.at(entry.ref());
    }

    /** How many identities were taken, each of which would have failed a cheaper check. */
    int knownIds() {
        return knownIds;
    }

    /** Returns the claims whose identity another event has. An entry that is given twice counts once. */
    private List<Claim> insert(List<Claim> claims, DuplicateCheck check) {
        Map<Flow, Long> flowIds = new HashMap<>();
        Map<UUID, EventRows.Row> rows = new HashMap<>(2 * claims.size());
        for (Claim claim : claims) {
            StoredEvent stored = claim.entry().stored();
            rows.putIfAbsent(
                    claim.identity(),
                    new EventRows.Row(stored, claim.identity(), flowIds.computeIfAbsent(stored.flow(), Flow::id)));
        }
        Set<UUID> written = EventRows.insert(sql, rows.values(), check);
        knownIds += rows.size() - written.size();
        if (written.size() == claims.size()) {
            claims.forEach(claim -> inserted.add(claim.entry()));
            return List.of();
        }
        List<Claim> taken = new ArrayList<>();
        Set<UUID> seen = new HashSet<>();
        for (Claim claim : claims) {
            if (!seen.add(claim.entry().ref())) {
                continue;
            }
            if (written.contains(claim.entry().ref())) {
                inserted.add(claim.entry());
            } else {
                taken.add(claim);
            }
        }
        return taken;
    }

    private void settle(List<Claim> taken) {
        Map<UUID, Holder> holders = holders(taken);
        var states = new States(taken);
        List<Claim> again = new ArrayList<>();
        Map<UUID, Namesakes.Link> links = new HashMap<>();
        for (Claim claim : taken) {
            Entry entry = claim.entry();
            Holder holder = requireNonNull(holders.get(claim.identity()));
            UUID identity = entry.claimsId() && !holder.ref().equals(entry.ref())
                    ? states.identity(entry).orElseGet(() -> identityBeside(holder, claim))
                    : claim.identity();
            if (identity.equals(claim.identity())) {
                copyOf(holder, entry);
            } else {
                again.add(new Claim(entry.sharingId(), identity));
                links.put(entry.ref(), new Namesakes.Link(holder.ref(), entry.ref(), claim.identity()));
            }
        }
        List<Claim> takenToo = insert(again, DuplicateCheck.AWAITED);
        Map<UUID, Holder> namesakes = holders(takenToo);
        for (Claim claim : takenToo) {
            copyOf(requireNonNull(namesakes.get(claim.identity())), claim.entry());
            links.remove(claim.entry().ref());
        }
        Namesakes.link(sql, links.values());
        copies.putAll(RepeatRows.keep(sql, repeats));
    }

    private static UUID identityBeside(Holder holder, Claim claim) {
        Event event = claim.entry().event();
        return holder.isOtherThan(event)
                ? claim.entry().identityAs(Senders.subscription(event.id(), event.headers()))
                : claim.identity();
    }

    private Map<UUID, Holder> holders(List<Claim> claims) {
        Set<UUID> identities = claims.stream().map(Claim::identity).collect(Collectors.toSet());
        Map<UUID, Holder> holders = Namesakes.holders(sql, identities);
        if (holders.size() < identities.size()) {
            throw new StoreException("an event was removed by retention just as its duplicate arrived");
        }
        return holders;
    }

    /** Pods that raise one alert word it differently, and none of them has more to say. */
    private void copyOf(Holder holder, Entry entry) {
        if (holder.unmatched() && !holder.ref().equals(entry.ref())) {
            unmatched.add(holder.ref());
        }
        if (!Rules.isAlerts(entry.event().collector()) && holder.differsInBody(entry.event())) {
            repeats.add(new RepeatRows.Candidate(holder.ref(), entry));
        } else {
            copies.put(entry.ref(), Placed.at(holder.ref()));
        }
    }

    /** Follows the entries that report a state, each of which is a copy only of the last event with its key. */
    private final class States {
        private final Map<UUID, Namesakes.Latest> stored;
        private final Map<List<String>, Namesakes.Latest> added = new HashMap<>();

        States(List<Claim> claims) {
            stored = Namesakes.latestOfKeys(
                    sql,
                    claims.stream()
                            .map(Claim::entry)
                            .filter(entry -> Senders.reportsState(entry.event()))
                            .toList());
        }

        Optional<UUID> identity(Entry entry) {
            Event event = entry.event();
            Namesakes.Latest latest = stored.get(entry.ref());
            if (latest == null) {
                return Optional.empty();
            }
            List<String> key = List.of(event.collector(), event.source(), event.key());
            Namesakes.Latest here = added.get(key);
            if (here != null && here.ref().compareTo(latest.ref()) > 0) {
                latest = here;
            }
            if (latest.id().equals(event.id())) {
                return Optional.of(latest.identity());
            }
            UUID identity = entry.identityAs("after " + latest.ref());
            added.put(key, new Namesakes.Latest(entry.ref(), identity, event.id()));
            return Optional.of(identity);
        }
    }
}
