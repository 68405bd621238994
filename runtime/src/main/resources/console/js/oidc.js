// Signing in through the runtime's OpenID Connect provider. The runtime talks to the provider, and this tab keeps
// all the state, so it does not matter which pod answers.

import { request, session, whoami } from './api.js';
import { keepPolling } from './poll.js';

const ATTEMPT = 'hermes.attempt';
const ATTEMPT_MINUTES = 15;
const RIGHTS_SECONDS = 5;

const redirectUri = location.origin + location.pathname;
const step = (name, body) => request(name, { base: 'oidc/', token: null, body });

/** The provider's URL, or null if the runtime has none. */
export const issuer = async () => (await request('oidc', { base: '', token: null })).issuer;

export async function goToProvider() {
  const { url, ...attempt } = await step('start', { redirectUri });
  sessionStorage.setItem(ATTEMPT, JSON.stringify({ ...attempt, page: location.hash, until: Date.now() + ATTEMPT_MINUTES * 60_000 }));
  location.assign(url);
}

/** If the provider has just sent the browser back, turns its code into a session, or leaves the reason for the sign-in page. */
export async function returnFromProvider() {
  const answer = new URLSearchParams(location.search);
  if (!answer.has('code') && !answer.has('error')) return;
  const { state, nonce, verifier, page = '', until } = JSON.parse(sessionStorage.getItem(ATTEMPT)) ?? {};
  sessionStorage.removeItem(ATTEMPT);
  history.replaceState(null, '', redirectUri + page);
  try {
    if (!state || state !== answer.get('state')) throw new Error('this tab did not begin that sign-in');
    if (Date.now() > until) throw new Error(`it took more than ${ATTEMPT_MINUTES} minutes`);
    if (answer.has('error')) throw new Error(`the provider says ${[answer.get('error'), answer.get('error_description')].filter(Boolean).join(': ')}`);
    session.keepFromProvider(await step('finish', { redirectUri, code: answer.get('code'), verifier, nonce }));
  } catch (error) {
    if (!session.token()) session.leaveNote(`The sign-in failed: ${error.message}.`);
  }
}

/** Ends the session here, and then at the provider, if it came from there. */
export async function signOut() {
  const tokens = session.fromProvider();
  session.leave();
  try {
    const { url } = tokens ? await step('sign-out', { redirectUri, ...tokens }) : {};
    if (url) return location.assign(url);
  } catch (error) {
    session.leaveNote(`You are signed out of Hermes, but perhaps not of the provider: ${error.message}.`);
  }
  location.reload();
}

/** Bindings and groups can change while someone is signed in. Every page depends on them, so the console starts afresh. */
export function followRights() {
  if (!session.fromProvider()) return;
  const known = JSON.stringify(session.user);
  keepPolling(RIGHTS_SECONDS, async () => {
    try {
      if (JSON.stringify(await whoami()) !== known) location.reload();
    } catch (error) {
      if (error.status !== 403) throw error;
      location.reload();
    }
  }, 2 * RIGHTS_SECONDS);
}
