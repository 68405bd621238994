package io.hermes.rules.event;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The steps that conditions and expressions may take together on one event. It counts work and not time, so all pods agree. */
public final class Budget {
    public static final Budget UNLIMITED = new Budget(Long.MAX_VALUE);

    /** How much text one step pays for. */
    public static final int CHARACTERS_A_STEP = 64;

    private long left;

    public Budget(long steps) {
        left = steps;
    }

    public boolean isLimited() {
        return this != UNLIMITED;
    }

    /** Libraries may swallow what {@link #spend} throws, so ask this before trusting a result. */
    public boolean isExceeded() {
        return left < 0;
    }

    /** Takes steps, and throws {@link ExceededException} if that was more than is left. */
    public void spend(long steps) {
        if (isLimited()) {
            left -= steps;
            if (isExceeded()) {
                throw new ExceededException();
            }
        }
    }

    /** A view of a JSON value that pays a step for each part that is read. */
    @SuppressWarnings("NullAway") // The view may hold nulls, which NullAway cannot see.
    public @Nullable Object metered(@Nullable Object value) {
        if (!isLimited()) {
            return value;
        }
        spend(1);
        if (value instanceof Map<?, ?> fields) {
            return Maps.transformValues(fields, this::metered);
        }
        return value instanceof List<?> elements ? Lists.transform(elements, this::metered) : value;
    }

    /** Ends the work that ran out of steps. */
    public static final class ExceededException extends RuntimeException {
        private static final long serialVersionUID = 1;

        private ExceededException() {
            super("the namespace has no steps left for this event", null, false, false);
        }
    }
}
