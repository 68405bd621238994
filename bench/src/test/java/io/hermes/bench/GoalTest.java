package io.hermes.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class GoalTest {
    private static final Goal TWICE =
            new Goal("Twice", "hermes", List.of("peer"), 0, Figure.DELIVERED, null, BigDecimal.valueOf(2), null);

    private final Table<Integer, String, List<Result>> results = HashBasedTable.create();

    @Test
    void mediansAreCompared() {
        measured("hermes", 100, 2100, 9000);
        measured("peer", 1000, 5000, 900);

        assertThat(TWICE.judge(results)).isEqualTo("| Twice | 2,100 | 1,000 | 2.10 | at least 2: met |");
    }

    @Test
    void theBetterPeerCounts() {
        measured("hermes", 2000);
        measured("slow", 500);
        measured("fast", 1000);
        List<String> peers = List.of("slow", "fast");

        assertThat(new Goal("More", "hermes", peers, 0, Figure.DELIVERED, null, BigDecimal.valueOf(3), null)
                        .judge(results))
                .contains("| 1,000 | 2.00 |");
        assertThat(new Goal("Less", "hermes", peers, 0, Figure.DELIVERED, null, null, BigDecimal.valueOf(3))
                        .judge(results))
                .contains("| 500 | 4.00 |");
    }

    @Test
    void aTimeCanBeCountedInRoundTrips() {
        results.put(0, "hermes", List.of(new Result().with(Figure.GAP, 3).with(Figure.ROUND_TRIP, 2)));

        assertThat(new Goal("Soon", "hermes", null, 0, Figure.GAP, Figure.ROUND_TRIP, null, BigDecimal.valueOf(2))
                        .judge(results))
                .isEqualTo("| Soon | 3.00 | 2.00 | 1.50 | at most 2: met |");
    }

    @Test
    void roundingDoesNotMeetAGoal() {
        measured("hermes", 1999);
        measured("peer", 1000);

        assertThat(TWICE.judge(results)).endsWith("| 2.00 | at least 2: **missed** |");
    }

    @Test
    void aRunThatWasLeftOutMeetsNothing() {
        measured("hermes", 1999);

        assertThat(TWICE.judge(results)).endsWith("not measured |");
    }

    @Test
    void aFigureCanBeJudgedByItself() {
        measured("hermes", 201);

        assertThat(new Goal("Few", "hermes", null, 0, Figure.DELIVERED, null, null, BigDecimal.valueOf(200))
                        .judge(results))
                .isEqualTo("| Few | 201 |  |  | at most 200: **missed** |");
    }

    @Test
    void aLossInOneRoundIsNotHiddenByTheMedian() {
        assertThat(Figure.LOST.of(rounds(Figure.LOST, 0, 3, 0))).isEqualTo(3);
    }

    private void measured(String run, double... rates) {
        results.put(0, run, rounds(Figure.DELIVERED, rates));
    }

    private static List<Result> rounds(Figure figure, double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> new Result().with(figure, value))
                .toList();
    }
}
