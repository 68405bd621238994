// What today's rules would do with a stored event. It stands apart from the record of what was done.

import { get } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { plural } from '../format.js';
import { routing } from './routing.js';
import { button, card, notice } from './widgets.js';

const FIRST_ROUTES = 50;
const MORE_ROUTES = 200;
const DIFFERENCES = 10;

async function explain(ref, wanted, signal) {
  const routes = [];
  for (;;) {
    const page = await get(`events/${ref}/today`, { offset: routes.length, limit: Math.min(wanted - routes.length, 1000) }, signal);
    routes.push(...page.routes);
    if (routes.length >= wanted || page.omitted === 0) return { ...page, routes };
  }
}

const changed = differences => differences.length > 0 && h('div', { class: 'body' }, notice('warn',
  h('strong', {}, 'Today’s rules would decide otherwise.'),
  differences.slice(0, DIFFERENCES).map(each => h('p', {}, each.message)),
  differences.length > DIFFERENCES && h('p', {}, `There are ${differences.length - DIFFERENCES} more differences.`)));

/** `update` takes the event's trace. */
export function todaysRules(signal) {
  const element = h('div', { class: 'stack late' });
  const frame = (...content) => show(element,
    card('Today’s rules', h('span', { class: 'muted small' }, 'What they would do with it, not what happened'), content));
  let wanted = FIRST_ROUTES;
  let event;
  let asked = 0;

  function more() {
    wanted = element.querySelectorAll('details').length + MORE_ROUTES;
    update(event);
  }

  const draw = onChange(({ hidden, problem, routes, omitted, differences, matched }) => {
    if (hidden) return show(element);
    if (problem) return frame(h('p', { class: 'body muted' }, problem));
    frame(changed(differences),
      routes.length > 0 ? routing(routes, matched) : h('p', { class: 'body muted' }, 'No route is in force.'),
      omitted > 0 && h('footer', {}, `${plural(omitted, 'more route')} would not match either.`,
        button('Show more routes', { class: 'compact push', 'data-key': 'more routes', onclick: more })));
  });

  async function update(trace) {
    event = trace;
    const turn = ++asked;
    const found = trace.erased || trace.status === 'undecodable'
      ? { hidden: true }
      : await explain(trace.ref, wanted, signal).catch(error => ({ problem: error.message }));
    if (turn === asked) draw({ ...found, matched: trace.routes });
  }

  return { element, update };
}
