import { get, post, session } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { clock, size } from '../format.js';
import { eventLink, link } from '../links.js';
import { poll } from '../poll.js';
import { childrenCard } from '../parts/children.js';
import { content, downloadButton } from '../parts/content.js';
import { groupCards } from '../parts/gathered.js';
import { jobButton } from '../parts/jobs.js';
import { repeatsCard } from '../parts/repeats.js';
import { timeline } from '../parts/timeline.js';
import { todaysRules } from '../parts/today.js';
import { badge, button, card, facts, heading, named, notice, status, STATUS_TONES } from '../parts/widgets.js';

const GONE = ['RouteMissing', 'ActionMissing'];
const JOBS = {
  pending: ['erase', 'cancel', 'reroute'],
  dead: ['erase', 'cancel', 'reroute', 'replay'],
  cancelled: ['erase', 'replay'],
  succeeded: ['erase', 'reroute', 'replay'],
  unmatched: ['erase', 'reroute'],
  undecodable: ['erase', 'reroute'],
};

function actions(event) {
  const retrying = event.status === 'pending' && event.deliveries.some(each => each.state === 'scheduled' && each.attempts > 0 && !each.run);
  const stranded = event.deliveries.some(each => GONE.includes(each.reason));
  const remedy = stranded ? 'reroute' : { dead: 'replay', unmatched: 'reroute', undecodable: 'reroute' }[event.status];
  return !event.erased && h('div', { class: 'row' },
    JOBS[event.status].filter(kind => kind !== 'erase' || !event.shared).map(kind => jobButton(kind, { ref: event.ref }, { seen: event.status, style: kind === remedy ? 'primary' : kind === 'erase' ? 'quiet' : '' })),
    retrying && jobButton('replay', { ref: event.ref }, { seen: event.status, label: 'Retry now' }));
}

const sameAs = (name, value) => value && h('a', { href: link('events', { [name]: value }) }, value);
const relative = other => h('div', { class: 'row' }, h('a', { href: eventLink(other.ref) }, other.type), status(other.status));
const fold = (title, content) => h('details', { class: 'fold', 'data-key': title }, h('summary', {}, h('strong', {}, title)), h('div', {}, content));
const pairs = (title, values) => Object.keys(values).length > 0
  && fold(title, facts(Object.entries(values).sort().map(([name, value]) => [h('code', {}, name), h('code', {}, value)])));

const details = event => h('div', { class: 'body' }, facts([
  ['Id', h('code', {}, event.id)],
  ['Type', sameAs('type', event.type)],
  ['Collector', named('collector', event.collector)],
  ['Source', event.source !== event.collector && event.source],
  ['Key', sameAs('key', event.key)],
  ['Priority', event.priority],
  ['Received', clock(event.receivedAt, { year: 'numeric', month: 'short', day: 'numeric', timeZoneName: 'short' })],
  ['Ref', h('code', {}, event.ref)],
  ['Parent', event.parent && relative(event.parent)],
]));

const outcome = ({ route, action, executor, outcome: result, detail }) => h('li', {},
  h('div', {},
    h('strong', {}, action), h('span', { class: 'muted' }, ' in ', named('route', route), ' → ', named('executor', executor)),
    detail && h('div', { class: `muted ${result === 'skipped' ? 'mono' : ''}` }, detail)),
  result === 'skipped' ? badge('dot plain', 'Skipped') : status(result));

const decided = ({ actions: outcomes = [] }) => outcomes.length > 0
  && card('Actions', h('span', { class: 'muted small' }, 'As decided at the time'), h('ul', { class: 'items decided' }, outcomes.map(outcome)));

function body({ ref, erased, shared, redacted, body, headers, query, envelope }, reveal) {
  if (erased) return card('Body', null, h('p', { class: 'body muted' }, 'It was erased. ', h('a', { href: link('activity') }, 'Activity'), ' shows who asked.'));
  return card('Body',
    [h('span', { class: 'muted small wrap' }, [size(body.size), body.contentType].filter(Boolean).join(' · ')),
      redacted && badge('warn', 'Redacted'),
      redacted && !shared && session.user.role === 'Operator' && button('Reveal', { class: 'quiet compact', title: 'Activity records that you looked', onclick: reveal }),
      downloadButton(ref, `events/${ref}`)],
    h('div', { class: 'body' }, content(body)),
    pairs('Headers', headers), pairs('Query', query), envelope && fold('Envelope', content(envelope)));
}

export async function event(main, { ref, signal }) {
  const [top, story, about, payload] = Array.from({ length: 4 }, () => h('div', { class: 'stack' }));
  const [today, children, repeats] = [todaysRules(signal), childrenCard(signal), repeatsCard()];
  const drawTop = onChange(trace => {
    document.title = `${trace.type} · Hermes`;
    show(top,
      heading(h('span', { class: 'row' }, trace.type, status(trace.status)), h('code', {}, trace.id), actions(trace)),
      notice(STATUS_TONES[trace.status], trace.why));
    show(story, groupCards(trace), decided(trace), card('Timeline', null, timeline(trace)));
    show(about, card('Details', null, details(trace)));
  });
  const drawBody = onChange(trace => show(payload, body(trace, reveal)));
  const compare = onChange(() => today.update(latest));
  let latest;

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
    latest = trace;
    if (!top.isConnected) {
      show(main, top, h('div', { class: 'split' },
        h('div', { class: 'stack' }, story, today.element),
        h('div', { class: 'stack' }, about, payload, repeats.element, children.element)));
    }
    drawTop(trace);
    drawBody({ ref: trace.ref, erased, shared: trace.shared, redacted, body: trace.body, headers, query, envelope });
    repeats.update(trace);
    children.update(trace);
    compare([erased, trace.routes, trace.actions]);
  }

  await poll(2, signal, async () => {
    const trace = await get('events/' + ref, {}, signal);
    if (!revealed) draw(trace);
  });
  // The rules can change while the event stands still.
  await poll(10, signal, () => today.update(latest));
}
