import { get } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { capital, clock, plural } from '../format.js';
import { eventLink, link } from '../links.js';
import { poll } from '../poll.js';
import { jobButton } from '../parts/jobs.js';
import { button, clipped, command, empty, field, heading, segments, status, STATUS_TONES, table } from '../parts/widgets.js';

const PAGE = 50;
const FIELDS = {
  id: ['Event id', 'exact id'], type: ['Type', 'order.paid or order.*'], key: ['Key'], collector: ['Collector'], route: ['Route'],
  executor: ['Executor'], reason: ['Reason', 'HTTP 500'], since: ['Since', '2h or 2027-01-31T09:00Z'], until: ['Until', 'now'],
};
/** Links can narrow a search by these too. */
const LINKED = { source: ['Source'], parent: ['Parent'], repeated: ['Repeated', 'true'], ref: ['Ref'] };
const JOBS = { dead: ['cancel', 'replay'], pending: ['cancel'], cancelled: ['replay'], unmatched: ['reroute'] };

const COLUMNS = [
  { title: 'Event', cell: event => [h('a', { class: 'clip', href: eventLink(event.ref), 'data-row': true }, event.type), clipped(event.id, 'mono muted')] },
  { title: 'Status', width: '140px', cell: event => status(event.status) },
  { title: 'Collector', width: '13%', cell: event => clipped(event.collector) },
  { title: 'Routes', width: '17%', cell: event => clipped(event.routes.join(', ') || '–') },
  { title: 'Reason', width: '19%', cell: event => h('span', { class: 'clip muted', title: event.message }, event.reason ?? event.message) },
  { title: 'Received', width: '150px', end: true, cell: event => h('time', { class: 'muted', title: event.receivedAt }, clock(event.receivedAt)) },
];

function filterForm(filter) {
  function onsubmit(event) {
    event.preventDefault();
    const typed = [...new FormData(event.target)].map(([name, value]) => [name, value.trim()]);
    location.hash = link('events', { ...filter, ...Object.fromEntries(typed) });
  }
  return h('form', { class: 'card filters', role: 'search', onsubmit },
    [...Object.entries(FIELDS), ...Object.entries(LINKED).filter(([name]) => filter[name])].map(([name, [label, placeholder]]) =>
      field(label, h('input', { name, placeholder, value: filter[name], autocomplete: 'off', spellcheck: 'false' }))),
    h('div', { class: 'row' },
      button('Search', { type: 'submit', icon: 'search', class: 'primary' }),
      !filter.repeated && h('a', { class: 'button quiet', title: 'Events whose id came again with another body', href: link('events', { ...filter, repeated: true }) }, 'With repeats'),
      Object.keys(filter).length > 0 && h('a', { class: 'button quiet', href: link('events') }, 'Clear')));
}

const nothing = filter => (Object.keys(filter).length > 0
  ? empty('plain', 'search', 'No stored event matches', 'A request that failed verification is never stored, and finished events go when retention ends. The overview plots refused requests.')
  : empty('accent', 'down', 'No events yet', 'Send one to a collector, and it shows here within seconds.', command('hermes send COLLECTOR --data \'{"hello": "world"}\'')));

export async function events(main, { values: { focus, ...filter }, signal }) {
  const results = h('section', { class: 'card' });
  const form = filterForm(filter);
  const choices = [undefined, ...Object.keys(STATUS_TONES)].map(each =>
    ({ title: capital(each ?? 'all'), href: link('events', { ...filter, status: each }), chosen: each === filter.status }));
  const jobs = (JOBS[filter.status] ?? []).map(kind => jobButton(kind, filter, { label: `${capital(kind)} all` }));
  show(main, heading('Events', null, jobs, segments('Status', choices)), form, results);
  if (focus) form.elements.id.focus();

  // The newest page stays live until older ones are asked for, and holds still under the pointer or the keyboard.
  let live = true;
  const failed = error => signal.aborted || show(results, empty('warn', 'alert', 'The search failed', error.message));
  const draw = onChange(({ items, next, searching }) => {
    const older = () => {
      live = false;
      search(items, next).catch(failed);
    };
    show(results,
      items.length > 0 ? table(COLUMNS, items) : searching ? empty('plain', 'search', 'Searching…', 'Older events take a moment.') : nothing(filter),
      items.length > 0 && h('footer', {}, plural(items.length, 'event'), searching && ', searching further…',
        next && !searching && button('Show older', { class: 'compact push', 'data-key': 'older', onclick: older })));
  });

  /** Adds a page. A request reads a bounded stretch of history, so a rare match can take several. */
  async function search(found, cursor) {
    const wanted = found.length + PAGE;
    const newest = !cursor;
    for (let items = found; ;) {
      const page = await get('events', { ...filter, cursor, limit: wanted - items.length }, signal);
      if (newest && !live && !cursor) return;
      items = [...items, ...page.items];
      cursor = page.next;
      const searching = cursor != null && items.length < wanted;
      live &&= !searching;
      draw({ items, next: cursor, searching });
      if (!searching) return;
    }
  }

  const held = () => results.querySelector('tbody:hover, tbody:focus-within') != null;
  await poll(3, signal, () => live && (held() || search([]))).catch(failed);
}
