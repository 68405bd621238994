// The duplicates of an event that came with another body, each of which can be sent after all.

import { post } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { clock, plural, size } from '../format.js';
import { eventLink } from '../links.js';
import { refresh } from '../poll.js';
import { content, downloadButton } from './content.js';
import { operatorButton } from './operator.js';
import { card, notice } from './widgets.js';

/** `update` takes the event's trace. */
export function repeatsCard() {
  const element = h('div', { class: 'stack' });
  // What each sending answered. The trace does not hold it, so it is kept here across redraws.
  const answers = {};
  let event;

  async function send(ref, path) {
    answers[ref] = await post(`${path}/send`, {}).then(made => ({ sentAs: made.ref, warning: made.warning }), error => ({ error: error.message }));
    update(event);
    refresh();
  }

  function repeat({ ref, receivedAt, body, sentAs, warning, error }) {
    const path = `events/${event.ref}/repeats/${ref}`;
    return h('div', { class: 'body stack tight' },
      h('div', { class: 'row' },
        h('span', { class: 'muted small' }, `${clock(receivedAt)} · ${size(body.size)}`),
        downloadButton(ref, path),
        sentAs
          ? h('a', { href: eventLink(sentAs) }, 'Sent after all')
          : operatorButton('Send', { class: 'compact', 'data-key': `send ${ref}`, onclick: () => send(ref, path) })),
      warning && notice('warn', warning),
      error && notice('bad', error),
      content(body));
  }

  const draw = onChange(({ repeats, notKept }) => show(element, (repeats.length > 0 || notKept > 0)
    && card('Repeats', h('span', { class: 'muted small' }, 'The same id and type with another body, so not delivered'),
      repeats.map(repeat),
      notKept > 0 && h('p', { class: 'body muted' }, `${plural(notKept, 'more repeat')} found no room.`))));

  function update(trace) {
    event = trace;
    draw({ repeats: trace.repeats.map(each => ({ ...each, ...answers[each.ref] })), notKept: trace.repeatsNotKept });
  }

  return { element, update };
}
