// The events that an event emitted. Its trace holds the newest, and a search gives the rest.

import { get } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { eventLink, link } from '../links.js';
import { button, card, clipped, notice, status } from './widgets.js';

const PAGE = 200;

const child = event => h('li', {}, h('div', {}, h('a', { class: 'wrap', href: eventLink(event.ref) }, event.type), clipped(event.id, 'mono muted')), status(event.status));

/** `update` takes the event's trace. */
export function childrenCard(signal) {
  const element = h('div', { class: 'stack' });
  const known = new Map();
  let event;
  let search;
  let problem;

  async function older() {
    try {
      search = await get('events', { parent: event.ref, limit: PAGE, cursor: search?.next }, signal);
      search.items.forEach(each => known.set(each.ref, each));
      problem = null;
    } catch (error) {
      problem = error.message;
    }
    update(event);
  }

  const draw = onChange(({ children, more }) => show(element, children.length > 0
    && card('Children', h('a', { class: 'small push', href: link('events', { parent: event.ref }) }, 'Search them'),
      h('ul', { class: 'items children' }, children.map(child)),
      problem && h('div', { class: 'body' }, notice('bad', problem)),
      more && h('footer', {}, `The newest ${children.length}.`, button('Show older children', { class: 'compact push', 'data-key': 'older children', onclick: older })))));

  function update(trace) {
    event = trace;
    trace.children.forEach(each => known.set(each.ref, each));
    // Refs sort by time.
    const children = [...known.values()].sort((a, b) => (a.ref < b.ref ? 1 : -1));
    draw({ children, more: search ? search.next != null : trace.moreChildren, problem });
  }

  return { element, update };
}
