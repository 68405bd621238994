// How far a job has come, what came of its events, and its abort.

import { post } from '../api.js';
import { h, show } from '../dom.js';
import { capital, count, plural } from '../format.js';
import { link } from '../links.js';
import { refresh } from '../poll.js';
import { operatorButton } from './operator.js';
import { badge, facts, notice } from './widgets.js';

const DONE = { replay: 'replayed', reroute: 'rerouted', cancel: 'cancelled', erase: 'erased' };
const STATE_TONES = { running: 'accent', done: 'good', aborted: 'warn' };
const FAILURES = ['dead', 'retrying'];

export const jobLink = (job, values) => link(`activity/${job.id}`, values);
export const filterFacts = filter => facts(Object.entries(filter).map(([name, value]) => [capital(name), value]));
export const isAtRest = job => job.state !== 'running' && job.waiting === 0;

const having = (job, ...names) => job.outcomes.filter(each => names.includes(each.outcome)).reduce((sum, each) => sum + each.count, 0);
const tone = job => (job.state === 'done' && (having(job, ...FAILURES) > 0 || job.changed === 0) ? 'warn' : STATE_TONES[job.state]);

export function progress(job) {
  const text = job.total == null
    ? (job.state === 'running' ? 'Counting…' : 'Not counted')
    : `${count(job.processed)} of ${plural(job.total, 'event')}${job.waiting > 0 ? `, ${count(job.waiting)} waiting` : ''}`;
  const value = job.state === 'done' ? 1 : job.processed / (job.total || 1);
  return h('div', { class: tone(job) },
    h('progress', { value, 'aria-label': 'Progress' }), h('span', { class: 'muted small' }, text));
}

export function stateBadge(job) {
  const running = job.error ? 'Held up' : 'Running';
  const done = having(job, ...FAILURES) > 0 ? 'Done, with failures' : 'Done';
  const aborted = job.waiting > 0 ? 'Aborting' : 'Aborted';
  return badge(`dot ${job.state === 'running' && job.error ? 'warn' : tone(job)}`, { running, done, aborted }[job.state]);
}

/** Each outcome with its count, which leads to its events. What nothing applied to comes last, with the reasons. */
export function outcomes(job) {
  const list = counts => counts.length > 0 && h('ul', { class: 'outcomes' }, counts.map(({ outcome, count: n, text }) =>
    h('li', {}, outcome ? h('a', { href: jobLink(job, { outcome }) }, count(n)) : count(n), ` ${text}`)));
  const notReached = job.state === 'aborted' ? job.total - job.processed - job.waiting - having(job, 'put_back') : 0;
  const rest = job.processed - job.changed;
  return [
    list([...job.outcomes.filter(each => !each.leftAlone), ...notReached > 0 ? [{ count: notReached, text: 'not reached' }] : []]),
    rest > 0 && [h('p', {}, `Nothing applied to ${count(rest)}:`), list(job.outcomes.filter(each => each.leftAlone))],
  ];
}

export function headline(job) {
  if (job.state === 'aborted' && job.waiting > 0) return 'Aborting: what has not been sent is put back, and calls under way run to their end.';
  return `${job.state === 'aborted' ? 'Aborted. ' : ''}${plural(job.changed, 'event')} ${DONE[job.kind] ?? 'concerned'}${job.state === 'running' ? ' so far' : ''}.`;
}

export const report = job => [
  notice(tone(job), h('strong', {}, headline(job)), outcomes(job)),
  job.state === 'running' && job.error && notice('warn', `It is held up, and keeps trying: ${job.error}`),
];

/** By the job's id, so that a failed abort is still shown after the page has been drawn again. */
const abortFailures = new Map();

async function abort(job) {
  const failures = () => document.querySelectorAll(`[data-abort-failure="${job.id}"]`);
  try {
    await post(`jobs/${job.id}/abort`, {});
    abortFailures.delete(job.id);
  } catch (error) {
    abortFailures.set(job.id, error.message);
  }
  for (const place of failures()) show(place, failureNotice(job));
  refresh();
}

const failureNotice = job =>
  abortFailures.has(job.id) && notice('bad', h('strong', {}, 'Abort failed, so the job may still be running. '), abortFailures.get(job.id), ' Try again.');

export const abortFailure = job => job.state === 'running' && h('div', { role: 'alert', 'data-abort-failure': job.id }, failureNotice(job));

export const abortButton = (job, style) =>
  job.state === 'running' && operatorButton('Abort', { class: style, 'data-key': `abort ${job.id}`, onclick: () => abort(job) });
