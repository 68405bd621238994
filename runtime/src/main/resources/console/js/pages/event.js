import { download, get, post, session } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { clock, plural, size } from '../format.js';
import { eventLink, link } from '../links.js';
import { poll, refresh } from '../poll.js';
import { code } from '../parts/code.js';
import { jobButton, operatorButton } from '../parts/jobs.js';
import { routing } from '../parts/routing.js';
import { timeline } from '../parts/timeline.js';
import { badge, button, card, facts, heading, notice, status, STATUS_TONES } from '../parts/widgets.js';

const JOBS = {
  pending: ['erase', 'cancel'],
  dead: ['erase', 'cancel', 'reroute', 'replay'],
  cancelled: ['erase', 'replay'],
  succeeded: ['erase', 'reroute', 'replay'],
  unmatched: ['erase', 'reroute'],
  undecodable: ['erase', 'reroute'],
};

function actions(event) {
  const retrying = event.status === 'pending' && event.deliveries.some(each => each.state === 'scheduled' && each.attempts > 0);
  const remedy = { dead: 'replay', unmatched: 'reroute' }[event.status];
  return !event.erased && h('div', { class: 'row' },
    JOBS[event.status].map(kind => jobButton(kind, { ref: event.ref }, { style: kind === remedy ? 'primary' : kind === 'erase' ? 'quiet' : '' })),
    retrying && jobButton('replay', { ref: event.ref }, { label: 'Retry now' }));
}

const sameAs = (name, value) => value && h('a', { href: link('events', { [name]: value }) }, value);
const relative = other => h('div', { class: 'row' }, h('a', { href: eventLink(other.ref) }, other.type), status(other.status));
const fold = (title, content) => h('details', { class: 'fold' }, h('summary', {}, h('strong', {}, title)), h('div', {}, content));
const pairs = (title, values) => Object.keys(values).length > 0
  && fold(title, facts(Object.entries(values).sort().map(([name, value]) => [h('code', {}, name), h('code', {}, value)])));

const details = event => h('div', { class: 'body' }, facts([
  ['Id', h('code', {}, event.id)],
  ['Type', sameAs('type', event.type)],
  ['Collector', sameAs('collector', event.collector)],
  ['Source', event.source !== event.collector && event.source],
  ['Key', sameAs('key', event.key)],
  ['Priority', event.priority],
  ['Received', clock(event.receivedAt, { year: 'numeric', month: 'short', day: 'numeric', timeZoneName: 'short' })],
  ['Ref', h('code', {}, event.ref)],
  ['Parent', event.parent && relative(event.parent)],
  [h('a', { href: link('events', { parent: event.ref }) }, 'Children'), event.children.length > 0 && h('div', { class: 'stack tight' }, event.children.map(relative))],
]));

async function save(ref, path = `events/${ref}`) {
  const href = URL.createObjectURL(await download(`${path}/body`));
  h('a', { href, download: `${ref}.body` }).click();
  URL.revokeObjectURL(href);
}

const content = body => (body.text == null || body.size === 0
  ? h('p', { class: 'muted' }, body.size === 0 ? 'It is empty.' : 'It is not text.')
  : [code(body.text), body.truncated && h('p', { class: 'muted small' }, 'This is only the start.')]);

function body({ ref, erased, redacted, body, headers, query, envelope }, reveal) {
  if (erased) return card('Body', null, h('p', { class: 'body muted' }, 'It was erased. ', h('a', { href: link('activity') }, 'Activity'), ' shows who asked.'));
  return card('Body',
    [h('span', { class: 'muted small wrap' }, [size(body.size), body.contentType].filter(Boolean).join(' · ')),
      redacted && badge('warn', 'Redacted'),
      redacted && session.user.role === 'Operator' && button('Reveal', { class: 'quiet compact', title: 'Activity records that you looked', onclick: reveal }),
      button('Download', { icon: 'down', class: 'quiet compact push', onclick: () => save(ref) })],
    h('div', { class: 'body' }, content(body)),
    pairs('Headers', headers), pairs('Query', query), envelope && fold('Envelope', content(envelope)));
}

function repeat(first, { ref, receivedAt, body, sentAs }) {
  const path = `events/${first}/repeats/${ref}`;
  const sent = as => h('a', { href: eventLink(as) }, 'Sent after all');
  const send = operatorButton('Send', {
    class: 'compact',
    'data-key': `send ${ref}`,
    onclick: () => post(`${path}/send`, {})
      .then(made => send.replaceWith(sent(made.ref)), error => part.prepend(notice('bad', error.message)))
      .finally(refresh),
  });
  const part = h('div', { class: 'body stack tight' },
    h('div', { class: 'row' },
      h('span', { class: 'muted small' }, `${clock(receivedAt)} · ${size(body.size)}`),
      button('Download', { icon: 'down', class: 'quiet compact push', onclick: () => save(ref, path) }),
      sentAs ? sent(sentAs) : send),
    content(body));
  return part;
}

const repeated = ({ ref, repeats, repeatsNotKept }) => (repeats.length > 0 || repeatsNotKept > 0)
  && card('Repeats', h('span', { class: 'muted small' }, 'The same id and type with another body, so not delivered'),
    repeats.map(each => repeat(ref, each)),
    repeatsNotKept > 0 && h('p', { class: 'body muted' }, `${plural(repeatsNotKept, 'more repeat')} found no room.`));

export async function event(main, { ref, signal }) {
  const [top, story, routes, about, payload, others] = Array.from({ length: 6 }, () => h('div', { class: 'stack' }));
  const drawTop = onChange(trace => {
    document.title = `${trace.type} · Hermes`;
    show(top,
      heading(h('span', { class: 'row' }, trace.type, status(trace.status)), h('code', {}, trace.id), actions(trace)),
      notice(STATUS_TONES[trace.status], trace.why));
    show(story, card('Timeline', null, timeline(trace)));
    show(about, card('Details', null, details(trace)));
  });
  const drawBody = onChange(trace => show(payload, body(trace, reveal)));
  const drawRepeats = onChange(trace => show(others, repeated(trace)));
  const drawRoutes = onChange(async trace => {
    const explained = trace.readable && await post('explain', { event: trace.ref }, signal).then(found => routing(found, trace), error => h('p', { class: 'body muted' }, error.message));
    show(routes, explained && card('Routes', h('span', { class: 'muted small' }, 'As they are now'), explained));
  });

  // Each look is audited, so a revealed event stands still until the page is opened again.
  let revealed = null;
  async function reveal() {
    try {
      revealed = await post(`events/${ref}/reveal`, {}, signal);
      draw(revealed);
      top.append(notice('warn', 'Revealed, and recorded in Activity. Reload the page to hide it again and see later changes.'));
    } catch (error) {
      payload.prepend(notice('bad', error.message));
    }
  }

  function draw(trace) {
    const { erased, redacted, headers, query, envelope } = trace;
    if (!top.isConnected) show(main, top, h('div', { class: 'split' }, h('div', { class: 'stack' }, story, routes), h('div', { class: 'stack' }, about, payload, others)));
    drawTop(trace);
    drawBody({ ref: trace.ref, erased, redacted, body: trace.body, headers, query, envelope });
    drawRepeats({ ref: trace.ref, repeats: trace.repeats, repeatsNotKept: trace.repeatsNotKept });
    drawRoutes({ ref: trace.ref, routes: trace.routes, readable: !erased && trace.status !== 'undecodable' });
  }

  await poll(2, signal, async () => {
    const trace = await get('events/' + ref, {}, signal);
    if (!revealed) draw(trace);
  });
}
