// The judgement of health, and the refusals, as the overview shows them.

import { h } from '../dom.js';
import { ago, capital, clock, count } from '../format.js';
import { link, resourceLink } from '../links.js';
import { jobButton } from './jobs.js';
import { card, notice, table } from './widgets.js';

const SHOWN = 4;

/** A trouble's kind as the console names it: `runtime`, `collector`, `route` or `executor`. */
export const kindOf = trouble => trouble.kind.replace('Hermes', '').toLowerCase();

/** A reason such as CircuitOpen in words. */
export const reasonText = ({ reason }) => capital(reason.replace(/(?<=.)[A-Z]/g, ' $&').toLowerCase());

/** Dead letters and a slow backlog wait for a person, but do not mean that events are being stopped now. */
export const toneOf = ({ reason }) => (['DeadLetters', 'BacklogOld', 'LongTransaction'].includes(reason) ? 'warn' : 'bad');

const withCommands = text => text.split('`').map((part, i) => (i % 2 ? h('code', {}, part) : part));

function events(trouble) {
  const kind = kindOf(trouble);
  if (trouble.reason === 'DeadLetters') return h('a', { href: link('events', { status: 'dead', [kind]: trouble.name }) }, 'See the dead letters');
  return trouble.affects.length > 0 && h('a', { href: link('events', { status: 'pending', [kind]: trouble.name }) }, 'See the waiting events');
}

const rerouteButton = ({ reason, name }) => ['RouteMissing', 'ActionMissing'].includes(reason)
  && h('div', { class: 'row' }, jobButton('reroute', { status: 'pending', route: name }, { label: 'Reroute what waits', style: 'compact' }));

export function banner(trouble) {
  const kind = kindOf(trouble);
  return notice(toneOf(trouble),
    h('p', {},
      h('strong', {}, capital(kind), ' ', kind === 'runtime' ? trouble.name : h('a', { href: resourceLink(kind, trouble.name) }, trouble.name), ': ', reasonText(trouble)),
      h('span', { class: 'muted' }, ` since ${clock(trouble.since)}, `, ago(trouble.since))),
    h('p', {}, trouble.message),
    h('p', { class: 'muted' }, withCommands(trouble.remedy), ' ', events(trouble)),
    rerouteButton(trouble));
}

/** The gravest troubles, and the rest behind a fold that keeps its state as they are redrawn. */
export function troubleBanners() {
  let open = false;
  return troubles => [
    troubles.slice(0, SHOWN).map(banner),
    troubles.length > SHOWN && h('details', { open, ontoggle: event => { open = event.target.open; } },
      h('summary', {}, `${troubles.length - SHOWN} more: ${[...new Set(troubles.slice(SHOWN).map(reasonText))].join(', ')}`), h('div', { class: 'stack' }, troubles.slice(SHOWN).map(banner))),
  ];
}

export const refusalsCard = refusals => refusals.length > 0 && card('Refused requests', h('span', { class: 'muted small' }, 'Not stored. Counted over all pods.'), table([
  { title: 'Collector', cell: each => (each.collector ? h('a', { href: resourceLink('collector', each.collector) }, each.collector) : h('span', { class: 'muted' }, 'none')) },
  { title: 'Reason', cell: each => h('code', {}, each.reason) },
  { title: 'Count', end: true, width: '110px', cell: each => count(each.count) },
  { title: 'First', cell: each => clock(each.first) },
  { title: 'Last', cell: each => [clock(each.last), h('span', { class: 'muted' }, ', ', ago(each.last))] },
], refusals));
