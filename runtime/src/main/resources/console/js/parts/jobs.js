// Replay, reroute, cancel and erase: first the count, which binds the job, then progress and abort.

import { get, post } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { count, plural } from '../format.js';
import { poll, refresh } from '../poll.js';
import { abortButton, abortFailure, filterFacts, headline, isAtRest, jobLink, progress, report } from './job-progress.js';
import { operatorButton } from './operator.js';
import { button, field, modal, notice } from './widgets.js';

export const KINDS = {
  replay: {
    verb: 'Replay', icon: 'replay', path: 'replays', paced: true,
    effect: 'Actions run again, with the route and executor as they are now. A chain resumes at the action that failed.',
  },
  reroute: {
    verb: 'Reroute', icon: 'route', path: 'replays', paced: true, body: { reroute: true },
    effect: 'Events are matched afresh against the routes in force. Actions that already succeeded do not run again.',
  },
  cancel: {
    verb: 'Cancel', icon: 'stop', path: 'cancellations', danger: true,
    effect: 'Waiting and dead deliveries are given up. The events are kept until retention ends, and can be replayed until then.',
  },
  erase: {
    verb: 'Erase', icon: 'erase', path: 'erasures', danger: true,
    effect: 'Bodies, headers and outputs are removed for good, also from the events that these emitted, and unfinished deliveries are cancelled. Each event’s id, type, source and key stay. This cannot be undone.',
  },
};

/** For one event, `seen` is the status that the page shows. If the event no longer has it, only an erasure goes ahead. */
export const jobButton = (kind, filter, { label = KINDS[kind].verb, style, seen } = {}) =>
  operatorButton(label, { class: style, icon: KINDS[kind].icon, 'data-key': kind + JSON.stringify(filter), onclick: () => ask(KINDS[kind], filter, seen) });

/** A dialog that shows one step after another, under the filter. */
function openDialog(filter) {
  const closed = new AbortController();
  const content = h('div', {});
  const announced = h('p', { class: 'skip', role: 'status' });
  const dialog = modal([content, announced]);
  dialog.addEventListener('close', () => closed.abort());
  return {
    signal: closed.signal,
    announce: text => show(announced, text),
    close: (label = 'Close') => button(label, { 'data-key': 'close', onclick: () => dialog.close() }),
    step(title, body, ...buttons) {
      show(content, h('div', { class: 'stack' }, h('h2', {}, title), filterFacts(filter), body, h('footer', { class: 'row' }, buttons)));
      dialog.ariaLabel = title;
      if (!content.contains(document.activeElement)) content.querySelector('button').focus();
    },
  };
}

/** Counts the events, and has the runtime keep them as they are now. */
async function select(kind, filter, dialog) {
  const counted = { total: 0, statuses: {} };
  let cursor;
  do {
    dialog.step(`Counting… ${counted.total ? count(counted.total) : ''}`, null, dialog.close());
    const part = await post(kind.path, { filter, ...kind.body, dryRun: true, keep: true, cursor }, dialog.signal);
    counted.total += part.count;
    counted.selection = part.selection;
    for (const [status, n] of Object.entries(part.statuses)) counted.statuses[status] = (counted.statuses[status] ?? 0) + n;
    cursor = part.next;
  } while (cursor);
  return counted;
}

async function ask(kind, filter, seen) {
  const dialog = openDialog(filter);
  let counted;
  try {
    counted = await select(kind, filter, dialog);
  } catch (error) {
    return dialog.step('The events could not be counted', notice('bad', error.message, ' Nothing was changed.'), dialog.close());
  }
  const [status] = Object.keys(counted.statuses);
  if (counted.total === 0) {
    dialog.step(`Nothing to ${kind.verb.toLowerCase()}`, h('p', { class: 'muted' }, 'No stored event matches.'), dialog.close());
  } else if (seen && status !== seen && kind !== KINDS.erase) {
    dialog.step('This event has changed',
      notice('warn', `The page showed it as ${seen}, and it is ${status} now. Someone else may have stepped in. Nothing was changed.`), dialog.close());
    refresh();
  } else {
    confirm(kind, counted, dialog);
  }
}

function confirm(kind, { total, statuses, selection }, dialog) {
  const rate = kind.paced && total > 1 && h('input', { type: 'number', name: 'rate', min: 1, max: 10000, value: 500, required: true });
  const resent = (kind === KINDS.replay && statuses.succeeded) || 0;
  const title = `${kind.verb} ${plural(total, 'event')}${resent === total ? ' again' : ''}`;
  const onclick = () => (!rate || rate.reportValidity()) && start(kind, { selection, ...kind.body, rate: rate ? rate.valueAsNumber : undefined }, dialog);
  dialog.step(`${title}?`,
    [
      resent > 0 && notice('warn', total === 1 ? 'This event has' : `${count(resent)} of these ${resent === 1 ? 'has' : 'have'}`,
        ' already succeeded, and will be sent again under new idempotency keys. A target cannot tell that it is a repeat.'),
      h('p', { class: 'muted' }, kind.effect),
      total > 1 && h('p', { class: 'muted' }, `This applies to just these ${count(total)}, and to none that match later.`),
      rate && field('Events a second', rate),
    ],
    dialog.close('Not now'), button(title, { class: kind.danger ? 'danger' : 'primary', onclick }));
}

/** A selection starts one job at most, so a request whose answer was lost can be sent again. */
async function start(kind, order, dialog) {
  dialog.step(kind.verb, h('p', { class: 'muted' }, 'Starting…'), dialog.close());
  try {
    follow(kind, await post(kind.path, order), dialog);
  } catch (error) {
    const refused = error.status >= 400 && error.status < 500;
    dialog.step(`${kind.verb} ${refused ? 'was refused' : 'may not have started'}`,
      notice('bad', error.message, !refused && ' Trying again cannot start it twice.'),
      dialog.close(), !refused && button('Try again', { class: 'primary', onclick: () => start(kind, order, dialog) }));
  }
}

function follow(kind, started, dialog) {
  const draw = onChange(({ job, lost }) => dialog.step(kind.verb,
    [
      progress(job),
      lost && notice('warn', h('strong', {}, 'The job goes on, but its progress cannot be read just now. '), lost, ' Still trying.'),
      report(job),
      abortFailure(job),
      !isAtRest(job) && h('p', { class: 'muted' }, 'This goes on if you close the window. It is listed under Activity.'),
    ],
    h('a', { class: 'button quiet', href: jobLink(job) }, 'List the events'), dialog.close(), abortButton(job, 'danger')));
  let job = started;
  draw({ job });
  poll(0.4, dialog.signal, async () => {
    try {
      job = await get(`jobs/${job.id}`, {}, dialog.signal);
      draw({ job });
    } catch (error) {
      draw({ job, lost: error.message });
    }
    if (!isAtRest(job)) return true;
    dialog.announce(headline(job));
    refresh();
    return false;
  });
}
