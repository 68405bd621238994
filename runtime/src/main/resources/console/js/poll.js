// Keeps a page current.

import { track } from './freshness.js';

/** Tells every poller that something was changed from here. */
export const refresh = () => dispatchEvent(new Event('hermes:changed'));

function pause(seconds, signal) {
  return new Promise(resolve => {
    const over = new AbortController();
    const wake = () => {
      if (document.hidden && !signal.aborted) return;
      over.abort();
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(wake, seconds * 1000);
    addEventListener('hermes:changed', wake, { signal: over.signal });
    document.addEventListener('visibilitychange', wake, { signal: over.signal });
    signal.addEventListener('abort', wake, { signal: over.signal });
  });
}

/** One run, whose failure leaves the page as it was, under a warning that it is stale. */
async function attempt(load, source, signal) {
  try {
    const more = await load();
    source.answered();
    return more;
  } catch (error) {
    if (!signal.aborted) source.failed(error.message);
    return true;
  }
}

/**
 * Runs `load` now, then again after each pause while the tab is visible, until the signal aborts or it returns false.
 * Only the first run's failure is thrown.
 */
export async function poll(seconds, signal, load) {
  let more = await load();
  (async () => {
    const source = track();
    while (more !== false && !signal.aborted) {
      await pause(seconds, signal);
      more = signal.aborted || await attempt(load, source, signal);
    }
    source.end();
  })();
}

/** Polls for as long as the console is open. A run that is late brings the warning, long before its request times out. */
export async function keepPolling(seconds, load, lateAfterSeconds) {
  const { signal } = new AbortController();
  const source = track();
  for (;;) {
    const watch = setTimeout(source.late, lateAfterSeconds * 1000);
    await attempt(load, source, signal);
    clearTimeout(watch);
    await pause(seconds, signal);
  }
}
