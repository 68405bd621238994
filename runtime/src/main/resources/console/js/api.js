// The admin API, and the token that opens it.

import { betweenClicks } from './dom.js';

const KEY = 'hermes.token';
const NAMESPACE = 'hermes.namespace';
const SECONDS = { GET: 15, POST: 30, download: 120 };

export const session = {
  /** The signed-in token's name, role and namespaces. */
  user: null,
  token: () => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY),
  keep: (token, remember) => (remember ? localStorage : sessionStorage).setItem(KEY, token),
  /** In a shared runtime, the namespace that this tab shows. Without one, the runtime chooses. */
  namespace: () => session.user?.namespace ?? sessionStorage.getItem(NAMESPACE),
  choose(namespace) {
    if (namespace) sessionStorage.setItem(NAMESPACE, namespace);
    else sessionStorage.removeItem(NAMESPACE);
    location.reload();
  },
  end() {
    sessionStorage.removeItem(KEY);
    sessionStorage.removeItem(NAMESPACE);
    localStorage.removeItem(KEY);
    location.reload();
  },
};

/** A failed request. The status is 0 if no answer came, and `problem` is the body of one that did. */
export class ApiError extends Error {
  constructor(status, message, problem = {}) {
    super(message);
    this.status = status;
    this.problem = problem;
  }
}

/** A query string of the values that are set. */
export function query(values = {}) {
  const text = new URLSearchParams(Object.entries(values).filter(([, value]) => value != null && value !== '')).toString();
  return text && '?' + text;
}

/** The time limit also covers the body, since a runtime can freeze halfway through an answer. */
async function request(path, { token = session.token(), body, signal, seconds, read = response => response.json() } = {}) {
  const method = body ? 'POST' : 'GET';
  const limit = seconds ?? SECONDS[method];
  const timeout = AbortSignal.timeout(limit * 1000);
  try {
    const response = await fetch('api/v1/' + path, {
      method,
      headers: {
        Authorization: 'Bearer ' + token,
        ...(session.namespace() && { 'Hermes-Namespace': session.namespace() }),
        ...(body && { 'Content-Type': 'application/json' }),
      },
      body: body && JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    if (response.ok) return await read(response);
    if (response.status === 401 && session.user) session.end();
    if (response.status === 403 && !session.user && session.namespace()) session.choose(null); // The role there is gone.
    const problem = await response.json().catch(() => ({}));
    throw new ApiError(response.status, problem.detail ?? `HTTP ${response.status}`, problem);
  } catch (error) {
    if (error instanceof ApiError || signal?.aborted) throw error;
    throw new ApiError(0, timeout.aborted && body
      ? `Hermes did not answer within ${limit} seconds. It may still carry the request out; Activity shows whether it did.`
      : 'Hermes does not answer.');
  }
}

export const whoami = token => request('whoami', { token });
export const post = (path, body, signal) => request(path, { body, signal });
export const download = path => request(path, { seconds: SECONDS.download, read: response => response.blob() });

export async function get(path, values, signal) {
  const answer = await request(path + query(values), { signal });
  await betweenClicks();
  signal?.throwIfAborted();
  return answer;
}

/** Sums up the events that match a filter, following cursors to the end. `onPart` gets the sums while more follow. */
export async function groups(by, filter, signal, onPart) {
  const sums = new Map();
  const sorted = () => [...sums.values()].sort((a, b) => b.count - a.count);
  let cursor;
  do {
    const page = await get('groups', { by, ...filter, cursor }, signal);
    for (const group of page.items) {
      const key = JSON.stringify(group.filter);
      sums.set(key, { ...group, count: group.count + (sums.get(key)?.count ?? 0) });
    }
    cursor = page.next;
    if (cursor) onPart?.(sorted());
  } while (cursor);
  return sorted();
}
