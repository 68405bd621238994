import { get } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { ago, capital, count } from '../format.js';
import { eventLink, link } from '../links.js';
import { poll } from '../poll.js';
import { abortButton, progress } from '../parts/jobs.js';
import { badge, clipped, empty, heading, table } from '../parts/widgets.js';

function selection({ filter }) {
  const text = Object.entries(filter).map(([name, value]) => `${name}=${value}`).join(' ');
  return h('a', { class: 'selection mono wrap', href: filter.ref ? eventLink(filter.ref) : link('events', filter), 'data-row': true }, text);
}

function state(job) {
  if (job.state === 'running') return h('div', { class: 'row', title: job.error }, badge(job.error ? 'dot warn' : 'dot accent', job.error ? 'Retrying' : 'Running'), abortButton(job, 'compact'));
  return job.state === 'done' ? badge('dot good', 'Done') : [badge('dot warn', 'Aborted'), clipped(`by ${job.abortedBy}`, 'muted small')];
}

const COLUMNS = [
  { title: 'Request', cell: job => [h('strong', {}, capital(job.kind)), selection(job)] },
  { title: 'Asked by', width: '15%', cell: job => [clipped(job.requestedBy), h('span', { class: 'muted small' }, ago(job.requestedAt))] },
  { title: 'Progress', width: '20%', cell: progress },
  { title: 'Changed', width: '100px', end: true, cell: job => count(job.changed) },
  { title: 'State', width: '190px', cell: state },
];

export async function activity(main, { values: { cursor }, signal }) {
  const draw = onChange(({ items, next }) => show(main,
    heading('Activity', 'The audit record: every replay, cancellation, erasure, reveal, sent repeat and test event, with who asked for it.'),
    h('section', { class: 'card' },
      items.length > 0 ? table(COLUMNS, items) : empty('plain', 'list', 'Nobody has stepped in yet', 'Requests from the console, the command line and the API are all recorded here.'),
      next && h('footer', {}, h('a', { class: 'button compact push', href: link('activity', { cursor: next }) }, 'Show older')))));
  await poll(2, signal, async () => draw(await get('jobs', { cursor }, signal)));
}
