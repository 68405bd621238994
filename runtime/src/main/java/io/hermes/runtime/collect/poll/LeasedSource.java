package io.hermes.runtime.collect.poll;

import io.hermes.crds.report.Trouble;

/** A source that only one pod at a time may read, such as a watch. {@link OnePodSource} makes a {@link Source} of it. */
public interface LeasedSource {
    /** Connects, once this pod holds the lease. The feed is closed before the lease is given up. */
    Feed open(SourceLease lease) throws Exception;

    /** Says what a failure of this source or of its feed means, and what to do. */
    Trouble explain(Exception failure);

    /** Frees what the feeds shared, after the last of them. */
    default void shutDown() {}
}
