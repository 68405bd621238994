package io.hermes.runtime.deliver;

import io.hermes.rules.engine.Change;
import io.hermes.runtime.store.CallSources;
import org.jspecify.annotations.Nullable;

/** What is to be recorded of a delivery that a lane holds. */
record Ending(HeldLease held, Change change, @Nullable CallSources sources) {}
