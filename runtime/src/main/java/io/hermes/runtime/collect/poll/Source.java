package io.hermes.runtime.collect.poll;

import io.hermes.crds.report.Trouble;
import java.util.List;

/** Somewhere that messages wait to be fetched. */
public interface Source {
    /** Connects, and resumes after what was last acknowledged or committed. */
    Feed open() throws Exception;

    /** Says what a failure of this source or of its feed means, and what to do. */
    Trouble explain(Exception failure);

    /** The hosts that its spec has it connect to. */
    default List<String> hosts() {
        return List.of();
    }

    /** Frees what the feeds shared, after the last of them. */
    default void shutDown() {}
}
