// One job: who asked for it, how far it is, and what came of each event.

import { get } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { ago, capital } from '../format.js';
import { eventLink } from '../links.js';
import { poll } from '../poll.js';
import { abortButton, abortFailure, filterFacts, jobLink, progress, report, stateBadge } from '../parts/job-progress.js';
import { card, clipped, heading, status, table } from '../parts/widgets.js';

const COLUMNS = [
  { title: 'Event', cell: event => (event.status ? h('a', { class: 'wrap', href: eventLink(event.ref), 'data-row': true }, event.id) : clipped(event.ref, 'mono muted')) },
  { title: 'Type', width: '22%', cell: event => event.type && clipped(event.type) },
  { title: 'Outcome', width: '34%', cell: event => capital(event.text) },
  { title: 'Status now', width: '150px', cell: event => (event.status ? status(event.status) : 'No longer stored') },
];

function events(job, { items, next }, { outcome, cursor }) {
  const own = job.filter.ref && h('a', { href: eventLink(job.filter.ref) }, 'Open the event');
  return card('Events', (outcome || cursor) && h('a', { class: 'push small', href: jobLink(job) }, 'Show all'),
    items.length > 0
      ? table(COLUMNS, items)
      : h('p', { class: 'body muted' }, 'None is listed. A job lists the events that it has reached, until retention has passed since its end. ', own),
    next && h('footer', {}, h('a', { class: 'button compact push', href: jobLink(job, { outcome, cursor: next }) }, 'Show more')));
}

export async function jobPage(main, id, { outcome, cursor }, signal) {
  const draw = onChange(([job, page]) => show(main,
    heading(capital(job.kind), [`Asked for by ${job.requestedBy} `, ago(job.requestedAt), job.abortedBy && `, and aborted by ${job.abortedBy}`, '.'],
      stateBadge(job), abortButton(job, 'danger')),
    abortFailure(job),
    card('Progress', null, h('div', { class: 'body stack' }, filterFacts(job.filter), progress(job), report(job))),
    events(job, page, { outcome, cursor })));
  await poll(2, signal, async () => draw(await Promise.all([get(`jobs/${id}`, {}, signal), get(`jobs/${id}/events`, { outcome, cursor }, signal)])));
}
