// The admin API, and the token that opens it.

import { betweenClicks } from './dom.js';

const KEY = 'hermes.token';
const NAMESPACE = 'hermes.namespace';
const PROVIDER = 'hermes.provider';
const NOTE = 'hermes.note';
const SECONDS = { GET: 15, POST: 30, download: 120 };

let leaving = false;

export const session = {
  /** The signed-in token's name, role and namespaces. */
  user: null,
  token: () => session.fromProvider()?.token ?? sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY),
  keep: (token, remember) => (remember ? localStorage : sessionStorage).setItem(KEY, token),
  /** In a shared runtime, the namespace that this tab shows. Without one, the runtime chooses. */
  namespace: () => session.user?.namespace ?? sessionStorage.getItem(NAMESPACE),
  choose(namespace) {
    if (namespace) sessionStorage.setItem(NAMESPACE, namespace);
    else sessionStorage.removeItem(NAMESPACE);
    location.reload();
  },
  /** The `token` and `refreshToken` of a sign-in through OIDC, which only this tab has. */
  fromProvider: () => JSON.parse(sessionStorage.getItem(PROVIDER)),
  keepFromProvider: tokens => sessionStorage.setItem(PROVIDER, JSON.stringify(tokens)),
  /** What the sign-in page shows next, once. */
  leaveNote: text => sessionStorage.setItem(NOTE, text),
  takeNote() {
    const text = sessionStorage.getItem(NOTE);
    sessionStorage.removeItem(NOTE);
    return text;
  },
  forget(why) {
    if (why) session.leaveNote(`You are not signed in: ${why}.`);
    sessionStorage.removeItem(PROVIDER);
    sessionStorage.removeItem(KEY);
    sessionStorage.removeItem(NAMESPACE);
    localStorage.removeItem(KEY);
  },
  /** Forgets the tokens for a page that is about to go. Its requests that are still under way cannot end it again. */
  leave(why) {
    leaving = true;
    session.forget(why);
  },
  end(why) {
    if (leaving) return;
    session.leave(why);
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
async function send(path, { base = 'api/v1/', token, body, signal, seconds, read = response => response.json() }) {
  const method = body ? 'POST' : 'GET';
  const limit = seconds ?? SECONDS[method];
  const timeout = AbortSignal.timeout(limit * 1000);
  try {
    const response = await fetch(base + path, {
      method,
      headers: {
        ...(token && { Authorization: 'Bearer ' + token }),
        ...(session.namespace() && { 'Hermes-Namespace': session.namespace() }),
        ...(body && { 'Content-Type': 'application/json' }),
      },
      body: body && JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    if (response.ok) return await read(response);
    const problem = await response.json().catch(() => ({}));
    throw new ApiError(response.status, problem.detail ?? `HTTP ${response.status}`, problem);
  } catch (error) {
    if (error instanceof ApiError || signal?.aborted) throw error;
    throw new ApiError(0, timeout.aborted && body && token
      ? `Hermes did not answer within ${limit} seconds. It may still carry the request out; Activity shows whether it did.`
      : 'Hermes does not answer.');
  }
}

let renewal = null;

/** Replaces a refused token, if the provider will. A refresh token may work only once, so requests share one renewal. */
async function renew(refused) {
  const { token, refreshToken } = session.fromProvider() ?? {};
  if (token !== refused || !refreshToken) return;
  renewal ??= send('renew', { base: 'oidc/', body: { refreshToken } })
    .then(tokens => session.fromProvider() && session.keepFromProvider(tokens))
    .finally(() => (renewal = null));
  await renewal;
}

/** Sends with the session's token, unless `token` is given. A refused request has had no effect, so it can be sent again. */
export async function request(path, options = {}) {
  if (options.token !== undefined) return send(path, options);
  const token = session.token();
  try {
    return await send(path, { ...options, token }).catch(async error => {
      if (error.status !== 401) throw error;
      await renew(token);
      if (!session.token() || session.token() === token) throw error;
      return send(path, { ...options, token: session.token() });
    });
  } catch (error) {
    if (error.status === 401 && session.user) session.end(error.message);
    throw error;
  }
}

/** If the role in this tab's namespace is gone, the runtime chooses another. */
export const whoami = token => request('whoami', { token }).catch(error => {
  if (error.status !== 403 || session.user || !session.namespace()) throw error;
  sessionStorage.removeItem(NAMESPACE);
  return whoami(token);
});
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
