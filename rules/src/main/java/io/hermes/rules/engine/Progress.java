package io.hermes.rules.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Preconditions;
import com.google.common.collect.Maps;
import io.hermes.rules.event.Scope;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How far a delivery's chain has come: the finished actions by name, which is how it keeps its place while its route is
 * edited. Answers can be large, so the bytes are parsed only on demand, and the store may leave them unread.
 */
public final class Progress {
    /** Of an action after which nothing follows. */
    public static final Progress ALONE = new Progress(null, 0);

    /** Of a chain's first action. */
    public static final Progress START = new Progress(new byte[0], 0);

    private final byte @Nullable [] stored;
    private final long size;
    private volatile ProgressFormat.@Nullable Content parsed;

    private Progress(byte @Nullable [] stored, long size) {
        this.stored = stored;
        this.size = size;
    }

    public static Progress of(byte @Nullable [] stored) {
        return stored == null ? ALONE : stored.length == 0 ? START : new Progress(stored, stored.length);
    }

    /** Stands for bytes that were left in the store. It can be measured, but neither read nor written back. */
    public static Progress unread(long size) {
        return new Progress(null, size);
    }

    private static Progress of(ProgressFormat.Content content) {
        Progress progress = of(ProgressFormat.write(content));
        if (progress.size > 0) {
            progress.parsed = content;
        }
        return progress;
    }

    public long size() {
        return size;
    }

    public boolean isUnread() {
        return stored == null && size > 0;
    }

    public byte @Nullable [] stored() {
        Preconditions.checkState(!isUnread(), "the delivery's progress was not read");
        return stored;
    }

    private ProgressFormat.Content content() {
        ProgressFormat.Content known = parsed;
        if (known == null) {
            known = ProgressFormat.read(stored());
            parsed = known;
        }
        return known;
    }

    /** Whether the chain's next action follows this one. */
    public boolean continues() {
        return content().continues();
    }

    public boolean has(String action) {
        return steps().containsKey(action);
    }

    Map<String, FinishedStep> steps() {
        return content().steps();
    }

    /** For the next action, which carries nothing over. */
    Progress plus(String action, FinishedStep step) {
        Map<String, FinishedStep> steps = new LinkedHashMap<>(steps());
        steps.put(action, step);
        return of(new ProgressFormat.Content(steps, continues(), "", Carried.NOTHING));
    }

    Progress withSteps(Map<String, FinishedStep> steps, boolean continues) {
        return of(new ProgressFormat.Content(
                steps, continues, content().carrier(), content().carried()));
    }

    /** The same steps for an action after which nothing follows, since its chain goes on without it. */
    Progress alone() {
        return withSteps(steps(), false);
    }

    /** Whether a later action can read something that this one was answered. */
    public boolean hasAnswerOf(String action) {
        FinishedStep step = steps().get(action);
        return step != null && step.hasAnswer();
    }

    /** The same after this action's answer has been erased. */
    public Progress withoutAnswerOf(String action) {
        return withAnswer(action, FinishedStep::withoutAnswer);
    }

    /** Notes credentials that this action's answer holds, so that any pod can keep them from people. */
    public Progress withCredentialsIn(String action, List<String> credentials) {
        return withAnswer(action, step -> step.withCredentials(credentials));
    }

    private Progress withAnswer(String action, UnaryOperator<FinishedStep> edit) {
        if (!hasAnswerOf(action)) {
            return this;
        }
        Map<String, FinishedStep> steps = new LinkedHashMap<>(steps());
        steps.computeIfPresent(action, (name, step) -> edit.apply(step));
        return withSteps(steps, continues());
    }

    public List<String> credentials() {
        return size == 0
                ? List.of()
                : steps().values().stream()
                        .flatMap(step -> step.credentials().stream())
                        .toList();
    }

    public boolean hasErasedAnswers() {
        return steps().values().stream().anyMatch(FinishedStep::erased);
    }

    /** As if the actions whose answers were erased had not run. One that failed has a dead letter of its own. */
    Progress beforeErasedAnswers() {
        return withSteps(
                new LinkedHashMap<>(Maps.filterValues(steps(), step -> !step.erased() || step.hasFailed())),
                continues());
    }

    Carried carried(String action) {
        return content().carrier().equals(action) ? content().carried() : Carried.NOTHING;
    }

    Progress carrying(String action, Carried carried) {
        return carried.equals(carried(action))
                ? this
                : of(new ProgressFormat.Content(steps(), continues(), action, carried));
    }

    /** Adds {@code steps} to what templates see. */
    public Scope in(Scope scope) {
        if (steps().isEmpty()) {
            return scope;
        }
        Map<String, Object> read = new ConcurrentHashMap<>();
        return scope.with(
                "steps",
                Maps.transformEntries(
                        steps(),
                        (name, step) -> read.computeIfAbsent(
                                name, first -> requireNonNull(step).document())));
    }

    /** The actions whose answers cannot be read. */
    List<String> cutAnswers() {
        return List.copyOf(
                Maps.filterValues(steps(), step -> step.output() == null).keySet());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Progress that && size == that.size && Arrays.equals(stored, that.stored);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(size);
    }

    @Override
    public String toString() {
        return stored != null ? new String(stored, UTF_8) : isUnread() ? size + " bytes" : "alone";
    }
}
