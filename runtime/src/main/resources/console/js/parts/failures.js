// What has lately gone wrong with one collector, route or executor.

import { get } from '../api.js';
import { h } from '../dom.js';
import { ago, clock, plural } from '../format.js';
import { eventLink, link } from '../links.js';
import { card, clipped, status } from './widgets.js';

const SHOWN = 5;
const PENDING_READ = 50;

/** Each question is one bounded request. In a long backlog the deliveries that were tried are the oldest, so both ends are read. */
export async function recentFailures(kind, name, signal) {
  const events = async filter => (await get('events', { [kind]: name, limit: SHOWN, ...filter }, signal)).items;
  if (kind === 'collector') {
    const [refusals, undecodable] = await Promise.all([get('refusals', {}, signal), events({ status: 'undecodable' })]);
    return { refusals: refusals.items.filter(each => each.collector === name), events: undecodable };
  }
  const [dead, ...pending] = await Promise.all([
    events({ status: 'dead' }),
    ...['newest', 'oldest'].map(order => events({ status: 'pending', order, limit: PENDING_READ })),
  ]);
  const waiting = new Map(pending.flat().filter(each => each.reason).map(each => [each.ref, each]));
  dead.forEach(each => waiting.delete(each.ref));
  const newestFirst = (a, b) => new Date(b.receivedAt) - new Date(a.receivedAt);
  return { refusals: [], events: [...[...waiting.values()].sort(newestFirst).slice(0, SHOWN), ...dead].sort(newestFirst) };
}

const refusal = ({ reason, count, first, last }) => h('li', {},
  h('div', {}, h('strong', {}, `${plural(count, 'request')} refused: ${reason}`), h('div', { class: 'muted' }, `First at ${clock(first)}, last at ${clock(last)}`)),
  h('span', { class: 'muted small' }, ago(last)));

const failure = event => h('li', {},
  h('div', {},
    h('a', { href: eventLink(event.ref), 'data-row': true }, event.reason ?? 'Could not be read'),
    event.message && clipped(event.message, 'muted'),
    clipped(`${event.type} · ${event.id}`, 'muted small')),
  h('div', { class: 'when' }, status(event.status), h('span', { class: 'muted small' }, ago(event.receivedAt))));

export function failuresCard(kind, name, { refusals, events }) {
  const all = state => h('a', { class: 'small', href: link('events', { [kind]: name, status: state }) }, `All ${state}`);
  return card('Recent failures', h('div', { class: 'row push links' }, (kind === 'collector' ? ['undecodable'] : ['pending', 'dead']).map(all)),
    refusals.length + events.length > 0
      ? h('ul', { class: 'items' }, refusals.map(refusal), events.map(failure))
      : h('p', { class: 'body muted' }, kind === 'collector' ? 'No request was refused lately, and no stored event is undecodable.' : 'No delivery is dead or waits after a failure.'));
}
