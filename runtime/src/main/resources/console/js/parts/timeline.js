// One event's story: its arrival, every attempt, and what it still waits for.

import { h } from '../dom.js';
import { ago, at, duration, plural } from '../format.js';
import { eventLink } from '../links.js';
import { code } from './code.js';
import { icon } from './icons.js';
import { allNamed, named } from './widgets.js';

const MOST_ATTEMPTS = 200;
const OUTCOMES = {
  succeeded: ['good', 'check', 'succeeded'],
  retry: ['warn', 'replay', 'failed'],
  failed: ['bad', 'cross', 'failed for good'],
  skipped: ['plain', 'stop', 'was skipped, because its when condition was false'],
  cancelled: ['plain', 'stop', 'was cancelled'],
};

const entry = (tone, name, time, ...content) => h('li', { class: tone }, icon(name), h('div', {}, content), time);
const aside = (...parts) => h('p', { class: 'muted small' }, parts.filter(Boolean).map((part, i) => [i > 0 && ' · ', part]));

function arrival(event) {
  const routing = {
    undecodable: ['bad', 'cross', 'Could not be read'],
    unmatched: ['warn', 'unrouted', 'No route matched'],
  }[event.status] ?? ['accent', 'route', [`Matched ${plural(event.routes.length, 'route')}: `, h('strong', {}, allNamed('route', event.routes))]];
  return [
    entry('accent', 'down', at(event.receivedAt), h('p', {}, event.parent ? 'Emitted by ' : 'Received by ', h('strong', {}, named('collector', event.collector)))),
    entry(routing[0], routing[1], null, h('p', {}, routing[2]), event.problems.map(code)),
  ];
}

function attempt(each) {
  const [tone, name, verb] = OUTCOMES[each.outcome];
  const said = each.outcome === 'succeeded' ? each.output : each.message;
  return entry(tone, name, at(each.startedAt),
    h('p', {}, h('strong', {}, each.action), ` ${verb}`, each.reason && !['cancelled', 'skipped'].includes(each.outcome) && [': ', h('strong', { class: 'toned' }, each.reason)]),
    aside([named('route', each.route), ' → ', named('executor', each.executor)], each.number > 0 && `attempt ${each.number}`, each.number > 0 && duration(each.durationMs / 1000)),
    said && code(said));
}

/** A dead delivery's last attempt has told its end already. */
function waiting(delivery) {
  if (delivery.cancelledBy) return entry('plain', 'stop', null, h('p', {}, delivery.why, ' ', h('a', { href: eventLink(delivery.cancelledBy) }, 'Open that event')));
  return !['dead', 'cancelled'].includes(delivery.state) && entry('info', 'clock', delivery.dueAt && ago(delivery.dueAt),
    h('p', {}, delivery.why, delivery.blockedBy && [' ', h('a', { href: eventLink(delivery.blockedBy) }, 'Open that event')]));
}

const later = delivery => delivery.then.map(action =>
  entry('plain', 'clock', null, h('p', { class: 'muted' }, h('strong', {}, action), ` follows ${delivery.action} in `, named('route', delivery.route))));

export const timeline = event =>
  h('ol', { class: 'timeline body' }, arrival(event),
    event.attempts.length >= MOST_ATTEMPTS && entry('plain', 'dash', null, h('p', { class: 'muted' }, `Only the last ${MOST_ATTEMPTS} entries are shown.`)),
    event.attempts.map(attempt), event.deliveries.map(each => [waiting(each), later(each)]));
