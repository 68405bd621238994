// Replay, cancel and erase: first the count, then progress and abort.

import { get, post, session } from '../api.js';
import { h, show } from '../dom.js';
import { capital, count, plural } from '../format.js';
import { poll, refresh } from '../poll.js';
import { button, facts, field, modal, notice } from './widgets.js';

export const KINDS = {
  replay: {
    verb: 'Replay', done: 'replayed', icon: 'replay', path: 'replays', paced: true,
    effect: 'Actions run again, with the route and executor as they are now. A chain resumes at the action that failed.',
  },
  reroute: {
    verb: 'Reroute', done: 'rerouted', icon: 'route', path: 'replays', paced: true, body: { reroute: true },
    effect: 'Events are matched afresh against the routes in force. Actions that already succeeded do not run again.',
  },
  cancel: {
    verb: 'Cancel', done: 'cancelled', icon: 'stop', path: 'cancellations', danger: true,
    effect: 'Waiting and dead deliveries are given up. The events are kept until retention ends, and can be replayed until then.',
  },
  erase: {
    verb: 'Erase', done: 'erased', icon: 'erase', path: 'erasures', danger: true,
    effect: 'Bodies, headers and outputs are removed for good, also from the events that these emitted, and unfinished deliveries are cancelled. Each event’s id, type, source and key stay. This cannot be undone.',
  },
};

const STATE_TONES = { running: 'accent', done: 'good', aborted: 'warn' };

export const filterFacts = filter => facts(Object.entries(filter).map(([name, value]) => [capital(name), value]));

export function progress(job) {
  const text = job.total == null ? 'Counting…' : `${count(job.processed)} of ${plural(job.total, 'event')}`;
  const value = job.state === 'done' ? 1 : job.processed / (job.total || 1);
  return h('div', { class: STATE_TONES[job.state] },
    h('progress', { value, 'aria-label': 'Progress' }), h('span', { class: 'muted small' }, text));
}

/** A button that only an Operator can press. */
export function operatorButton(label, options) {
  const allowed = session.user.role === 'Operator';
  return button(label, { ...options, disabled: !allowed, title: !allowed && 'This needs an Operator token' });
}

export const abortButton = (job, style) =>
  operatorButton('Abort', { class: style, 'data-key': `abort ${job.id}`, onclick: () => post(`jobs/${job.id}/abort`, {}).finally(refresh) });

export const jobButton = (kind, filter, { label = KINDS[kind].verb, style } = {}) =>
  operatorButton(label, { class: style, icon: KINDS[kind].icon, 'data-key': kind + JSON.stringify(filter), onclick: () => ask(KINDS[kind], filter) });

function outcome(kind, job) {
  if (job.state === 'running') return job.error ? notice('warn', job.error) : h('p', { class: 'muted' }, 'This goes on if you close the window. It is listed under Activity.');
  const rest = job.processed - job.changed;
  return notice(job.state === 'done' && job.changed > 0 ? 'good' : 'warn',
    job.state === 'aborted' && 'Aborted. ', `${plural(job.changed, 'event')} ${kind.done}.`, rest > 0 && ` Nothing applied to ${count(rest)}.`);
}

async function ask(kind, filter) {
  const closed = new AbortController();
  const content = h('div', {});
  const announced = h('p', { class: 'skip', role: 'status' });
  const dialog = modal([content, announced]);
  dialog.addEventListener('close', () => closed.abort());
  const close = label => button(label, { 'data-key': 'close', onclick: () => dialog.close() });
  const step = (title, body, ...buttons) => {
    show(content, h('div', { class: 'stack' }, h('h2', {}, title), filterFacts(filter), body, h('footer', { class: 'row' }, buttons)));
    dialog.ariaLabel = title;
    if (!content.contains(document.activeElement)) content.querySelector('button').focus();
  };
  const fail = error => step(`${kind.verb} failed`, notice('bad', error.message), close('Close'));
  const request = { filter, ...kind.body };

  async function start(rate) {
    step(kind.verb, h('p', { class: 'muted' }, 'Starting…'), close('Close'));
    const { id } = await post(kind.path, { ...request, rate });
    await poll(0.4, closed.signal, async () => {
      const job = await get(`jobs/${id}`, {}, closed.signal);
      const running = job.state === 'running';
      step(kind.verb, [progress(job), outcome(kind, job)], close('Close'), running && abortButton(job, 'danger'));
      if (!running) {
        announced.textContent = outcome(kind, job).textContent;
        refresh();
      }
      return running;
    });
  }

  try {
    let total = 0;
    let cursor;
    do {
      step(`Counting… ${total ? count(total) : ''}`, null, close('Close'));
      const page = await post(kind.path, { ...request, dryRun: true, cursor }, closed.signal);
      total += page.count;
      cursor = page.next;
    } while (cursor);
    if (total === 0) return step(`Nothing to ${kind.verb.toLowerCase()}`, h('p', { class: 'muted' }, 'No stored event matches.'), close('Close'));

    const rate = kind.paced && total > 1 && h('input', { type: 'number', name: 'rate', min: 1, max: 10000, value: 500, required: true });
    const confirm = () => (!rate || rate.reportValidity()) && start(rate ? rate.valueAsNumber : undefined).catch(fail);
    step(`${kind.verb} ${plural(total, 'event')}?`,
      [h('p', { class: 'muted' }, kind.effect), rate && field('Events a second', rate)],
      close('Not now'), button(`${kind.verb} ${plural(total, 'event')}`, { class: kind.danger ? 'danger' : 'primary', onclick: confirm }));
  } catch (error) {
    fail(error);
  }
}
