import { get } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { ago, capital, count } from '../format.js';
import { link } from '../links.js';
import { poll } from '../poll.js';
import { abortButton, abortFailure, jobLink, progress, stateBadge } from '../parts/job-progress.js';
import { clipped, empty, heading, table } from '../parts/widgets.js';
import { jobPage } from './job.js';

const selection = job =>
  h('a', { class: 'selection mono wrap', href: jobLink(job), 'data-row': true }, Object.entries(job.filter).map(([name, value]) => `${name}=${value}`).join(' '));

const state = job => [
  h('div', { class: 'row' }, stateBadge(job), abortButton(job, 'compact')),
  job.abortedBy && clipped(`by ${job.abortedBy}`, 'muted small'),
  job.state === 'running' && job.error && clipped(job.error, 'muted small'),
];

const COLUMNS = [
  { title: 'Request', cell: job => [h('strong', {}, capital(job.kind), job.namespace && ` in ${job.namespace}`), selection(job), abortFailure(job)] },
  { title: 'Asked by', width: '13%', cell: job => [clipped(job.requestedBy), h('span', { class: 'muted small' }, ago(job.requestedAt))] },
  { title: 'Progress', width: '20%', cell: progress },
  {
    title: 'Outcomes', width: '22%',
    cell: job => job.outcomes.length > 0
      ? h('ul', { class: 'small' }, job.outcomes.map(each => h('li', {}, `${count(each.count)} ${each.text}`)))
      : job.changed > 0 && h('span', { class: 'small' }, `${count(job.changed)} done`),
  },
  { title: 'State', width: '190px', cell: state },
];

export async function activity(main, { ref, values, signal }) {
  if (ref) return jobPage(main, ref, values, signal);
  const { cursor } = values;
  const draw = onChange(({ items, next }) => show(main,
    heading('Activity', 'The audit record: every replay, cancellation, erasure, reveal, sent repeat and test event, with who asked for it.'),
    h('section', { class: 'card' },
      items.length > 0 ? table(COLUMNS, items) : empty('plain', 'list', 'Nobody has stepped in yet', 'Requests from the console, the command line and the API are all recorded here.'),
      next && h('footer', {}, h('a', { class: 'button compact push', href: link('activity', { cursor: next }) }, 'Show older')))));
  await poll(2, signal, async () => draw(await get('jobs', { cursor }, signal)));
}
