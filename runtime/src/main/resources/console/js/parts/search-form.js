// The filters of the Events page.

import { h } from '../dom.js';
import { link } from '../links.js';
import { button, field } from './widgets.js';

const FIELDS = {
  type: ['Type', 'order.paid or order.*'], key: ['Key'], collector: ['Collector'], route: ['Route'], executor: ['Executor'],
  field: ['Field', '$.payload.order'], value: ['Value', '4711'], reason: ['Reason', '422 or Timeout'],
  since: ['Since', '2h or 09:14'], until: ['Until', '2027-01-31 09:14'],
};
/** Links can narrow a search by these too. */
const LINKED = {
  id: ['Event id'], contains: ['Body contains'], message: ['Message'], source: ['Source'], parent: ['Parent'], repeated: ['Repeated', 'true'], ref: ['Ref'],
};

const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Times are the viewer's, unless the address names the zone of whoever typed them. */
export function withZone({ zone, ...filter }) {
  return [filter.since, filter.until].some(time => /[:-]/.test(time ?? '')) ? { ...filter, zone: zone ?? OWN_ZONE } : filter;
}

/** The form, and `typed`, which gives the filter as it now stands in it. */
export function searchForm(filter, onSearch) {
  const input = (name, placeholder) => h('input', { name, placeholder, value: filter[name], autocomplete: 'off', spellcheck: 'false' });
  const foreignZone = filter.zone && filter.zone !== OWN_ZONE;
  const form = h('form', { class: 'card search', role: 'search', onsubmit },
    h('div', { class: 'box' },
      field('Id, ref, key or text in the body', input('find', 'order-4711')),
      button('Search', { type: 'submit', icon: 'search', class: 'primary' })),
    h('div', { class: 'filters' },
      [...Object.entries(FIELDS), ...Object.entries(LINKED).filter(([name]) => filter[name])]
        .map(([name, [label, placeholder]]) => field(label, input(name, placeholder))),
      foreignZone && field('Time zone', input('zone', OWN_ZONE))),
    h('div', { class: 'row' },
      !filter.repeated && h('a', { class: 'button quiet compact', title: 'Events whose id came again with another body', 'data-repeats': true }, 'With repeats'),
      Object.keys(filter).length > 0 && h('a', { class: 'button quiet compact', href: link('events') }, 'Clear')));

  function typed() {
    const values = { ...filter, ...Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, value.trim()])) };
    return withZone(Object.fromEntries(Object.entries(values).filter(([, value]) => value)));
  }

  function onsubmit(event) {
    event.preventDefault();
    onSearch(typed());
  }

  return { form, typed };
}
