// What the pages of dead letters and of unmatched events share.

import { get, groups } from '../api.js';
import { h } from '../dom.js';
import { ago, count } from '../format.js';
import { eventLink } from '../links.js';
import { keptPlace } from '../place.js';
import { poll } from '../poll.js';

const SAMPLED = 20;
/** How many times as long as a count took to wait before the next, if the totals have changed and if they have not. */
const REST = { changed: 5, same: 50 };

export const countColumn = { title: 'Count', width: '100px', end: true, cell: group => h('strong', {}, count(group.count)) };

export const newestColumn = {
  title: 'Newest', width: '110px', cell: ({ newest }) => newest && h('a', { href: eventLink(newest.ref) }, ago(newest.receivedAt)),
};

/**
 * Keeps drawing the groups of events with a status, largest first, each of the first with its newest event. Counting may
 * read every one of them, so a first count is drawn as it grows, and a slow one is repeated rarely.
 */
export async function watchGroups({ by, status, totalsBy }, signal, draw) {
  const place = keptPlace(signal);
  const ofStatus = found => found.map(group => ({ ...group, filter: { status, ...group.filter } }));
  const sampled = async (group, i) =>
    ({ ...group, newest: i < SAMPLED ? (await get('events', { ...group.filter, limit: 1 }, signal)).items[0] : undefined });
  let last = null;
  addEventListener('hermes:changed', () => (last = null), { signal });
  if (place.data) {
    draw(place.data);
    place.restore();
  }
  await poll(3, signal, async () => {
    const totals = await groups(totalsBy, { status }, signal);
    const state = JSON.stringify(totals);
    const started = Date.now();
    if (last && started < last.started + last.took * (state === last.state ? REST.same : REST.changed)) return;
    const total = totals.reduce((sum, group) => sum + group.count, 0);
    const found = await groups(by, { status }, signal, part => place.data || draw({ groups: ofStatus(part), stillCounting: total }));
    last = { state, started, took: Date.now() - started };
    draw(place.data = { groups: await Promise.all(ofStatus(found).map(sampled)) });
  });
}

export const countingFooter = ({ groups: found, stillCounting }) => stillCounting && h('footer', { role: 'status' },
  `Still counting: ${count(found.reduce((sum, group) => sum + group.count, 0))} of ${count(stillCounting)} so far.`);
