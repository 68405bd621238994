package io.hermes.runtime;

import static io.hermes.testkit.Endpoints.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.hermes.rules.engine.Delivery;
import io.hermes.rules.engine.DeliveryFilter;
import io.hermes.runtime.deliver.LaneStatus;
import io.hermes.runtime.store.DeliveryRows;
import io.hermes.runtime.store.sql.Params;
import io.hermes.runtime.store.sql.Statement;
import io.hermes.runtime.store.sql.Statements;
import io.hermes.testkit.Endpoints;
import io.hermes.testkit.ManualClock;
import io.hermes.testkit.Target;
import io.hermes.testkit.Yaml;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test of a subclass against a whole runtime on each store, with a target and a clock of its own. */
@ParameterizedClass
@EnumSource(TestRuntime.Store.class)
public abstract class EngineTest {
    /** A route that sends every test event to the executor "out". */
    protected static final String TO_OUT =
            Yaml.route("all", "match: {collectors: [in]}, actions: [{name: send, executorRef: {name: out}}]");

    @Parameter
    protected TestRuntime.Store store;

    @TempDir
    protected Path folder;

    protected final ManualClock clock = new ManualClock();
    protected final Target target = new Target();
    protected TestRuntime hermes;

    @BeforeEach
    void prepare() {
        hermes = new TestRuntime(folder).on(store).clock(clock);
    }

    @AfterEach
    void stop() {
        target.close();
        hermes.close();
    }

    protected void start(String yaml) {
        hermes.start(Yaml.OPEN_COLLECTOR + yaml);
    }

    protected void apply(String yaml) {
        hermes.apply(Yaml.OPEN_COLLECTOR + yaml);
    }

    protected String out(String more) {
        return Yaml.http("out", target, more);
    }

    /** Posts an event whose payload has this id and these further members, and returns the answer's status. */
    protected String send(String id, String... members) {
        String more = Stream.of(members)
                .map(member -> ", " + member.replace('\'', '"'))
                .collect(Collectors.joining());
        return Endpoints.json(hermes.post("/hooks/in", "{\"id\": \"" + id + "\"" + more + "}"))
                .path("status")
                .asText();
    }

    /** Moves the clock when nothing is under way, and waits until all that came due has been dealt with. */
    protected void advance(Duration by) {
        awaitRest();
        clock.advance(by);
        awaitRest();
    }

    /** Waits until no delivery is under way or could start. */
    protected void awaitRest() {
        eventually().pollInterval(Duration.ofMillis(2)).untilAsserted(() -> {
            hermes.hermes().dispatcher().catchUp();
            // A probe that starts or ends between the two looks would make its circuit seem shut.
            var before = hermes.hermes().dispatcher().lanes();
            List<Delivery> seen = deliveries();
            assertThat(seen).as("at %d, in %s", clock.millis(), before).noneMatch(this::isAboutToMove);
            assertThat(Lists.transform(deliveries(), Delivery::state))
                    .containsExactlyInAnyOrderElementsOf(Lists.transform(seen, Delivery::state));
            assertThat(hermes.hermes().dispatcher().lanes()).isEqualTo(before);
        });
    }

    private boolean isAboutToMove(Delivery delivery) {
        LaneStatus lane = hermes.hermes().dispatcher().lanes().get(delivery.executor());
        return switch (delivery.state()) {
            case LEASED -> true;
            case SCHEDULED -> delivery.dueAt() <= clock.millis();
            case READY ->
                lane == null
                        || !(lane.suspended()
                                || lane.notServing().isPresent()
                                || !hermes.hermes()
                                        .dispatcher()
                                        .circuit(delivery.executor())
                                        .admits(delivery));
            default -> false;
        };
    }

    protected List<Delivery> deliveries() {
        Statement all = new Statements(EngineTest.class, "tests.sql").get("deliveries");
        return hermes.hermes().database().read(sql -> sql.query(all, Params.none(), DeliveryRows::read));
    }

    protected List<UUID> refs(String status) {
        return hermes.api("/events?status=" + status)
                .path("items")
                .valueStream()
                .map(item -> UUID.fromString(item.path("ref").asText()))
                .toList();
    }

    protected int replay(String status, DeliveryFilter selection) {
        return hermes.hermes().manualChanges().replay(refs(status), selection).changed();
    }

    /** What the target has been sent, as "executor:event id". */
    protected List<String> calls() {
        return target.requests().stream()
                .map(request -> request.uri().getPath().substring(1) + ":" + request.eventId())
                .toList();
    }

    protected List<String> keys() {
        return target.requests().stream()
                .map(request -> request.header("Idempotency-Key"))
                .toList();
    }

    /** Makes the target answer with this status on one executor's path, and with 200 elsewhere. */
    protected void failOn(String executor, int status) {
        target.answer(request -> Target.Answer.of(request.uri().getPath().equals("/" + executor) ? status : 200));
    }
}
