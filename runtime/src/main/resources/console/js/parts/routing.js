// Why each route does or does not take an event, clause by clause, and what its actions would do.

import { h } from '../dom.js';
import { code } from './code.js';
import { icon } from './icons.js';
import { badge, clipped, named } from './widgets.js';

const RESULTS = { fires: ['good', 'Matches'], cancels: ['good', 'Cancels'], outranked: ['warn', 'Outranked'], failed: ['bad', 'Fails'], unmatched: ['plain', 'No match'] };
const ACTIONS = {
  sends: ['accent', 'route', 'would send'],
  skipped: ['plain', 'stop', 'would be skipped'],
  fails: ['bad', 'cross', 'would fail'],
  blocked: ['plain', 'dash', 'would not be reached'],
  depends: ['plain', 'clock', 'depends on an earlier step'],
};

const line = (tone, name, ...content) => h('div', { class: `clause small ${tone}` }, icon(name), h('div', { class: 'stack tight' }, content));
const muted = (...content) => h('span', { class: 'muted' }, content);

/** A tick is for a clause that helps the route match. A false alternative beside a true one neither helps nor stops it. */
function mark({ part, holds, blocks }) {
  if (blocks) return ['bad', 'cross'];
  return holds || part.startsWith('noneOf') ? ['good', 'check'] : ['plain', 'dash'];
}

const clause = each => line(...mark(each),
  h('p', {}, muted(each.part), ' ', h('code', {}, each.test), muted(each.holds ? ' is true' : ' is false'), each.seen && [muted('; saw '), h('code', {}, each.seen)]));

function action(each) {
  const [tone, name, verb] = ACTIONS[each.result];
  return line(tone, name,
    h('p', {}, h('strong', {}, each.name), ' → ', named('executor', each.executor), ' ', muted(verb, each.unchanged && ' the body as it came', each.reason && `: ${each.reason}`)),
    each.url && h('code', { class: 'muted' }, `${each.method} ${each.url}`),
    Object.entries(each.params).map(([param, value]) => h('code', { class: 'muted' }, `${param}: ${value}`)),
    each.body && !each.unchanged && code(each.body));
}

function route(report, index, matchedThen) {
  const [tone, result] = RESULTS[report.result];
  const fires = report.result === 'fires';
  return h('details', { class: 'fold', open: fires || report.result === 'cancels' || index === 0, 'data-key': `route ${report.name} ${report.result}` },
    h('summary', {},
      h('div', { class: 'subject' }, h('strong', {}, named('route', report.name)), report.reason && clipped(report.reason, 'muted small')),
      h('div', { class: 'row' },
        matchedThen && fires !== matchedThen.includes(report.name) && badge('warn', fires ? 'Did not match then' : 'Matched then'),
        badge(tone, result))),
    h('div', {},
      report.clauses.length > 0 ? report.clauses.map(clause) : line('good', 'check', 'It takes every event.'),
      report.orderingKey && line('plain', 'list', h('p', {}, muted('In order of the key '), h('code', {}, report.orderingKey))),
      Object.entries(report.brokerKeys).map(([name, key]) =>
        line('plain', 'list', h('p', {}, muted(`The action ${name} reaches its broker in order of the key `), h('code', {}, key)))),
      report.overTime.map(sentence => line('plain', 'clock', h('p', {}, sentence))),
      report.actions.map(action)));
}

/** For a stored event, `matchedThen` names the routes that took it. */
export const routing = (routes, matchedThen) => routes.map((report, index) => route(report, index, matchedThen));
