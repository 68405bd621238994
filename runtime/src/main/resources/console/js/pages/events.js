import { get } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { capital, clock, plural } from '../format.js';
import { eventLink, link } from '../links.js';
import { keptPlace } from '../place.js';
import { poll } from '../poll.js';
import { jobButton } from '../parts/jobs.js';
import { searchForm, withZone } from '../parts/search-form.js';
import { allNamed, button, clipped, command, empty, heading, named, notice, segments, status, STATUS_TONES, table } from '../parts/widgets.js';

const PAGE = 50;
const REF = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const JOBS = {
  dead: ['cancel', 'reroute', 'replay'], pending: ['cancel', 'reroute'], cancelled: ['replay'], unmatched: ['reroute'], undecodable: ['reroute'],
};

const readsBodies = filter => Boolean(filter.find || filter.contains || filter.field);

function marked(preview, text = '') {
  const at = text ? preview.toLowerCase().indexOf(text.toLowerCase()) : -1;
  return at < 0 ? preview : [preview.slice(0, at), h('mark', {}, preview.slice(at, at + text.length)), preview.slice(at + text.length)];
}

const columns = filter => [
  {
    title: 'Event',
    cell: event => [
      h('div', { class: 'event-name' }, h('a', { class: 'clip', href: eventLink(event.ref), 'data-row': true }, event.type), clipped(event.id, 'mono muted')),
      event.preview && h('span', { class: 'clip preview mono muted' }, marked(event.preview, filter.find ?? filter.contains ?? filter.value)),
    ],
  },
  { title: 'Status', width: '135px', cell: event => status(event.status) },
  { title: 'Collector', width: '11%', cell: event => named('collector', event.collector) },
  { title: 'Routes', width: '12%', cell: event => (event.routes.length > 0 ? h('span', { class: 'clip' }, allNamed('route', event.routes)) : '–') },
  { title: 'Reason', width: '13%', cell: event => (event.reason ?? event.message) && h('span', { class: 'clip muted', title: event.message }, event.reason ?? event.message) },
  { title: 'Received', width: '165px', end: true, cell: event => h('time', { class: 'muted', title: event.receivedAt }, clock(event.receivedAt)) },
];

const nothing = filter => (Object.keys(filter).length > 0
  ? empty('plain', 'search', 'No stored event matches', [
    readsBodies(filter) && 'Redacted values are never found. ',
    'A request that failed verification is never stored, and finished events go when retention ends. The overview plots refused requests.'])
  : empty('accent', 'down', 'No events yet', 'Send one to a collector, and it shows here within seconds.', command('hermes send COLLECTOR --data \'{"hello": "world"}\'')));

const distinct = events => [...new Map(events.map(event => [event.ref, event])).values()];

/** What has the typed id, ref or key. An index gives those at once, however old they are. */
async function namedEvents(filter, signal) {
  const names = ['id', 'key', REF.test(filter.find) && 'ref'].filter(name => name && filter.find && !filter[name]);
  const pages = await Promise.all(names.map(name => get('events', { ...filter, [name]: filter.find }, signal)));
  return pages.flatMap(page => page.items);
}

/** Offers to send what a fallback delivered to the executors that were meant. */
async function fallbackOffers(filter, signal) {
  if (!filter.executor || (filter.status ?? 'succeeded') !== 'succeeded') return [];
  const { routes } = await get('map', {}, signal);
  return routes.filter(route => route.fallbacks.includes(filter.executor) && (filter.route ?? route.name) === route.name).map(route =>
    notice('info', h('div', { class: 'row' },
      h('span', {}, `${filter.executor} is a fallback of the route ${route.name}. What it delivered can still go to the primary.`),
      jobButton('replay', { ...filter, status: 'succeeded', route: route.name }, { label: 'Send to the primary', style: 'compact' }))));
}

export async function events(main, { values: { focus, ...asked }, signal }) {
  const filter = withZone(asked);
  const place = keptPlace(signal);
  const offers = h('div', { class: 'stack' });
  const state = h('header', { class: 'search-state accent' });
  const list = h('div', {});
  const { form, typed } = searchForm(filter, wanted => {
    const before = location.href;
    location.hash = link('events', wanted);
    if (location.href === before) restart();
  });
  const statuses = [undefined, ...Object.keys(STATUS_TONES)];
  const tabs = segments('Status', statuses.map(each => ({ title: capital(each ?? 'all'), chosen: each === filter.status })));
  const jobs = (JOBS[filter.status] ?? []).map(kind => jobButton(kind, filter, { label: `${capital(kind)} all` }));
  show(main, heading('Events', null, jobs, tabs), form, offers, h('section', { class: 'card' }, state, list));
  if (focus) form.elements.find.focus();

  function linkToTyped() {
    statuses.forEach((each, i) => tabs.children[i].setAttribute('href', link('events', { ...typed(), status: each })));
    form.querySelector('[data-repeats]')?.setAttribute('href', link('events', { ...typed(), repeated: true }));
  }
  linkToTyped();
  form.addEventListener('input', linkToTyped);

  // The newest page stays live until older ones are asked for, and holds still under the pointer or the keyboard.
  let view = place.data ?? { exact: [], items: [], next: null, live: !readsBodies(filter) };
  let running = null;

  const drawList = onChange(({ rows, more, searching }) => show(list,
    rows.length > 0 ? table(columns(filter), rows) : !searching && !more && nothing(filter),
    rows.length > 0 && h('footer', {}, plural(rows.length, 'event'),
      more && !searching && button('Show older', { class: 'compact push', 'data-key': 'older', onclick: goOn }))));

  const drawState = onChange(({ progress, searching }) => {
    const reached = progress && ` back to ${clock(progress.reached)} (${Math.floor(progress.share * 100)}%)`;
    if (!searching && !progress) return show(state);
    show(state,
      h('span', { class: 'muted', role: 'status' }, searching ? ['Searching', reached, '…'] : ['Stopped. Searched', reached, '.']),
      progress && h('progress', { value: progress.share, 'aria-label': 'Searched so far' }),
      progress && button(searching ? 'Stop' : 'Search further', { class: 'compact', 'data-key': 'stop', onclick: searching ? stop : goOn }));
  });

  function draw(searching) {
    drawState({ progress: view.progress, searching });
    drawList({ rows: distinct([...view.exact, ...view.items]), more: view.next != null, searching });
  }

  /** Adds a page to a view. A request reads a bounded stretch of history, so a rare match can take several. */
  async function search(from) {
    running?.abort();
    const mine = (running = new AbortController());
    const until = AbortSignal.any([signal, mine.signal]);
    const wanted = from.items.length + PAGE;
    try {
      let found = from.next ? from : { ...from, exact: await namedEvents(filter, until) };
      do {
        const { items, next, progress } = await get('events', { ...filter, cursor: found.next, limit: wanted - found.items.length }, until);
        place.data = view = found = { ...found, items: [...found.items, ...items], next, progress, live: found.live && !progress };
        draw(progress != null);
      } while (found.progress);
    } catch (error) {
      if (!until.aborted) throw error;
    } finally {
      if (running === mine) running = null;
    }
  }

  function failed(error) {
    view = { ...view, live: false };
    draw(false);
    drawList({ rows: [], searching: true, error: error.message });
    show(list, empty('warn', 'alert', 'The search failed', error.message, view.next && button('Try again', { onclick: goOn })));
  }

  function start(from) {
    view = from;
    draw(true);
    return search(from).catch(failed);
  }

  const restart = () => start({ exact: [], items: [], next: null, live: !readsBodies(filter) });
  const goOn = () => start({ ...view, live: false });

  function stop() {
    running?.abort();
    draw(false);
  }

  /** The event that was opened may have been replayed or erased meanwhile. */
  async function updateOpened() {
    const opened = [...view.exact, ...view.items].find(event => eventLink(event.ref) === place.opened);
    if (!opened) return;
    const [now] = (await get('events', { ...filter, ref: opened.ref }, signal)).items;
    const updated = rows => rows.flatMap(event => (event.ref === opened.ref ? now ?? [] : event));
    place.data = view = { ...view, exact: updated(view.exact), items: updated(view.items) };
    draw(running != null);
  }

  fallbackOffers(filter, signal).then(found => show(offers, found), () => {});
  addEventListener('hermes:changed', () => view.live || restart(), { signal });
  if (place.data) {
    draw(false);
    place.restore();
    await updateOpened().catch(failed);
  } else {
    await restart();
  }

  const held = () => list.querySelector('tbody:hover, tbody:focus-within') != null;
  let first = true;
  await poll(3, signal, async () => {
    if (!first && view.live && !running && !held()) await search({ ...view, items: [], next: null });
    first = false;
  });
}
