// A sample to try against a collector, route or executor. It is explained, and never stored or sent.

import { get, post } from '../api.js';
import { h, show } from '../dom.js';
import { plural } from '../format.js';
import { routing } from './routing.js';
import { button, card, field, notice } from './widgets.js';

const PLAIN = { autocomplete: 'off', spellcheck: 'false', autocapitalize: 'off' };

function parseHeaders(text) {
  return Object.fromEntries(text.split('\n').filter(line => line.trim()).map(line => {
    const [, name, value] = line.match(/^\s*([^\s:]+)\s*:(.*)$/) ?? [];
    if (!name) throw new Error(`The header "${line}" is not of the form Name: value.`);
    return [name, value.trim()];
  }));
}

function explanation({ event, problem, routes, omitted }) {
  if (problem) return h('div', { class: 'body' }, notice('bad', 'It would be kept as undecodable, and no route would see it: ', problem));
  return [
    h('p', { class: 'body wrap' }, 'It becomes the event ', h('code', {}, event.id), ' of type ', h('code', {}, event.type), event.key && [' with the key ', h('code', {}, event.key)], '.',
      routes.length === 0 && ' No route leads on from here.'),
    routing(routes),
    omitted > 0 && h('footer', {}, `${plural(omitted, 'more route')} would not match either. A route’s own page tries a sample against it alone.`),
  ];
}

const answer = ({ events, omitted }) => [
  events.length === 0 && h('p', { class: 'body muted' }, 'It would store no event: it is a handshake, or an empty batch.'),
  events.map(each => h('div', { class: 'tried' }, explanation(each))),
  omitted > 0 && h('footer', {}, `It also becomes ${plural(omitted, 'more event')}.`),
];

/** `collectors` are those that the sample may come through, the likeliest first. */
export function trialCard(kind, name, collectors, signal) {
  const result = h('div', { class: 'trial-result', 'aria-live': 'polite' });
  const inputs = {
    collector: kind !== 'collector' && collectors.length > 0 && h('select', { name: 'collector' }, collectors.map(each => h('option', { value: each }, each))),
    type: h('input', { name: 'type', placeholder: 'optional', ...PLAIN }),
    method: h('input', { name: 'method', placeholder: 'optional', ...PLAIN }),
    path: h('input', { name: 'path', placeholder: 'optional', ...PLAIN }),
    query: h('input', { name: 'query', placeholder: 'a=1&b=2', ...PLAIN }),
    headers: h('textarea', { name: 'headers', rows: 3, placeholder: 'Content-Type: application/json', ...PLAIN }),
    body: h('textarea', { name: 'body', rows: 6, placeholder: '{"id": "o-1", "type": "order.paid"}', ...PLAIN }),
  };
  const say = (tone, text) => show(result, h('div', { class: 'body' }, notice(tone, text)));

  async function explain() {
    const sample = {
      collector: inputs.collector?.value || undefined,
      type: inputs.type.value.trim() || undefined,
      method: inputs.method.value.trim() || undefined,
      path: inputs.path.value.trim() || undefined,
      query: inputs.query.value.trim().replace(/^\?/, ''),
      headers: parseHeaders(inputs.headers.value),
      body: inputs.body.value,
    };
    show(result, answer(await post(`${kind}s/${encodeURIComponent(name)}/explain`, sample, signal)));
  }

  async function copyNewest() {
    const [newest] = (await get('events', { [kind]: name, limit: 1 }, signal)).items;
    const event = newest && await get(`events/${newest.ref}`, {}, signal);
    const body = event?.envelope ?? event?.body;
    if (!event || event.erased || body.text == null || body.truncated) return say('info', event ? 'The newest event is erased, too large or not text.' : 'It has no stored event.');
    if (inputs.collector) inputs.collector.value = event.collector;
    inputs.type.value = '';
    inputs.method.value = event.headers['hermes-method'] ?? '';
    inputs.path.value = encodeURI(event.headers['hermes-path'] ?? '');
    inputs.query.value = new URLSearchParams(event.query).toString();
    inputs.headers.value = Object.entries(event.headers).map(([header, value]) => `${header}: ${value}`).join('\n');
    inputs.body.value = body.text;
    return event.redacted ? say('info', 'Redacted fields were copied as [redacted].') : show(result);
  }

  const guarded = action => event => {
    event.preventDefault();
    action().catch(error => say('bad', error.message));
  };

  return card('Try a sample', h('span', { class: 'muted small' }, 'It needs no signature. Nothing is stored or sent.'),
    h('form', { class: 'body trial', onsubmit: guarded(explain) },
      h('div', { class: 'fields' }, inputs.collector && field('Collector', inputs.collector), field('Type', inputs.type), field('Method', inputs.method), field('Path', inputs.path), field('Query', inputs.query)),
      field('Headers, one a line', inputs.headers),
      field('Body', inputs.body),
      h('div', { class: 'row' },
        button('Explain', { type: 'submit', class: 'primary' }),
        button('Copy the newest event', { class: 'quiet', onclick: guarded(copyNewest) }))),
    result);
}
