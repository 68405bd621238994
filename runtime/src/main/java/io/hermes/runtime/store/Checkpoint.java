package io.hermes.runtime.store;

import java.util.List;

/**
 * What a leased source learned from one batch. It commits with the batch's events, unless the lease has passed on.
 *
 * @param step rises with each batch, so that a commit that was given up as late cannot undo a later one
 * @param forgotten keys, none of which is among those kept
 */
public record Checkpoint(long fence, long step, List<Remembered> kept, List<String> forgotten) {}
