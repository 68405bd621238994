package io.hermes.e2e.faults;

import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Knows, from outside, what each acknowledged event is owed, and notes every promise that an arrival breaks. */
final class Ledger {
    static final int KEYS = 256;
    static final int GROUP_SIZE = 4;

    /** The keys up to this one gather together, so that all senders race to fill its groups. Those of the others time out. */
    static final int HOT_KEYS = 127;

    private static final String TEXT = "\"}, \\ ${x} ../ \r\n 订单";
    private static final String LARGE_NUMBER = "590518626939830271.10";

    /** The target's paths, one for each executor. */
    enum Stop {
        PLAIN,
        BULK,
        ORDERED,
        FIRST,
        SECOND,
        RETURNED,
        GATHERED,
        TIMEOUT,
        SICK;

        String path() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One delivery. An event's id is its kind and a number. */
    private record Owed(Stop stop, int number) {}

    final Queue<String> broken = new ConcurrentLinkedQueue<>();
    final LongAdder events = new LongAdder();
    final LongAdder repeats = new LongAdder();
    final LongAdder paidOrders = new LongAdder();
    final LongAdder fullGroups = new LongAdder();
    final LongAdder timedOutGroups = new LongAdder();

    private final Set<Owed> outstanding = ConcurrentHashMap.newKeySet();
    private final Map<Owed, Integer> arrived = new ConcurrentHashMap<>();
    private final Map<Integer, Integer> lastOfKey = new HashMap<>();

    /** The same bytes for the same event, spelled so that any re-encoding shows. */
    static String body(String kind, int number) {
        return "{ \"id\":\"%s-%d\",\t\"kind\": \"%s\", \"key\": %d, \"n\": %s, \"text\": %s }\n"
                .formatted(kind, number, kind, number % KEYS, LARGE_NUMBER, Endpoints.JSON.valueToTree(TEXT));
    }

    /** Whether a payment is sent with this order, so that its timeout must be cancelled. */
    static boolean isPaid(int number) {
        return number % 2 == 0;
    }

    void acknowledged(String kind, int number) {
        events.increment();
        paidOrders.add(kind.equals("paid") ? 1 : 0);
        List<Stop> stops = switch (kind) {
            case "chain" -> List.of(Stop.FIRST, Stop.SECOND);
            case "paid" -> List.of();
            case "timeout" -> isPaid(number) ? List.of() : List.of(Stop.TIMEOUT);
            case "broker" -> List.of(Stop.RETURNED);
            default -> List.of(Stop.valueOf(kind.toUpperCase(Locale.ROOT)));
        };
        for (Stop stop : stops) {
            var owed = new Owed(stop, number);
            outstanding.add(owed);
            if (arrived.containsKey(owed)) {
                outstanding.remove(owed);
            }
        }
    }

    /** Notes a request that the target accepts, and gives its answer. */
    String accepted(Target.Request request) {
        Stop stop = Stop.valueOf(request.uri().getPath().substring(1).toUpperCase(Locale.ROOT));
        String id = request.eventId();
        int number = Integer.parseInt(id.substring(id.indexOf('-') + 1));
        var owed = new Owed(stop, number);
        if (stop == Stop.GATHERED) {
            checkGroup(request);
            return "";
        }
        checkBody(stop, id, number, request.text());
        if (stop == Stop.TIMEOUT && isPaid(number)) {
            broken.add(id + " fired, though it was paid");
        }
        if (stop == Stop.SECOND && !arrived.containsKey(new Owed(Stop.FIRST, number))) {
            broken.add(id + " reached its second action before its first");
        }
        int key = request.header("Idempotency-Key").hashCode();
        Integer earlier = arrived.putIfAbsent(owed, key);
        outstanding.remove(owed);
        if (earlier == null && stop == Stop.ORDERED) {
            checkOrder(number);
        } else if (earlier != null) {
            repeats.increment();
            if (earlier != key) {
                broken.add(id + " was repeated under another Idempotency-Key");
            }
        }
        return stop == Stop.FIRST ? "{\"id\": \"" + id + "\"}" : "";
    }

    /** The body lists the members' ids. Each may arrive again only under the same key, and with the same others. */
    private void checkGroup(Target.Request request) {
        List<Integer> members = Stream.of(request.text().split(" "))
                .map(id -> Integer.valueOf(id.substring(id.indexOf('-') + 1)))
                .toList();
        if (members.size() > GROUP_SIZE
                || Set.copyOf(members).size() < members.size()
                || !request.text().endsWith(request.eventId())
                || members.stream()
                                .map(number -> Math.max(number % KEYS, HOT_KEYS))
                                .distinct()
                                .count()
                        > 1) {
            broken.add(request.text() + " is no group");
        }
        int group = (request.header("Idempotency-Key") + request.text()).hashCode();
        for (int number : members) {
            var owed = new Owed(Stop.GATHERED, number);
            Integer earlier = arrived.putIfAbsent(owed, group);
            outstanding.remove(owed);
            if (earlier != null && earlier != group) {
                broken.add("gathered-" + number + " arrived again in another group: " + request.text());
            }
        }
        (members.size() == GROUP_SIZE ? fullGroups : timedOutGroups).increment();
    }

    private void checkBody(Stop stop, String id, int number, String body) {
        String expected = switch (stop) {
            case BULK -> body; // An element of a split is written afresh.
            case SECOND ->
                "{\"after\":\"%s\",\"text\":%s,\"n\":%s}".formatted(id, Endpoints.JSON.valueToTree(TEXT), LARGE_NUMBER);
            default -> body(id.substring(0, id.indexOf('-')), number);
        };
        if (!body.equals(expected) || !body.contains(LARGE_NUMBER)) {
            broken.add(id + " arrived as " + body);
        }
    }

    private synchronized void checkOrder(int number) {
        Integer last = lastOfKey.put(number % KEYS, number);
        if (last != null && last > number) {
            broken.add("ordered-" + number + " arrived after ordered-" + last);
        }
    }

    /** Acknowledged deliveries that have not arrived, the sick target's aside. */
    long missingAtHealthyTargets() {
        return outstanding.stream().filter(owed -> owed.stop() != Stop.SICK).count();
    }

    long missing() {
        return outstanding.size();
    }

    long deliveries() {
        return arrived.size();
    }

    /** The broker's events are stored twice: on the way out and on the way back. */
    long returned() {
        return arrived.keySet().stream()
                .filter(owed -> owed.stop() == Stop.RETURNED)
                .count();
    }
}
