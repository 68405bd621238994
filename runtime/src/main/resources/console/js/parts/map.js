// The live map: collectors, routes and executors in three columns, joined as events flow.

import { h, show, svg } from '../dom.js';
import { clock, compact, duration, rate } from '../format.js';
import { resourceLink } from '../links.js';
import { troublesOf } from './resource-state.js';
import { kindOf, reasonText, toneOf } from './troubles.js';
import { button, card, command, empty } from './widgets.js';

const SHOWN = 10;
const URGENCY = { bad: 3, warn: 2, good: 1, plain: 0 };
const calm = part => (part.rate > 0 ? 'good' : 'plain');

/** Gives a node its tone and its line of detail. Trouble goes before all else, also another's that holds it up. */
function judged(kind, part, troubles, { suspended, detail, figures = [] }) {
  const [trouble] = troublesOf({ troubles }, kind, part.name);
  const own = trouble && kindOf(trouble) === kind && trouble.name === part.name;
  const says = [
    trouble && (own ? `${reasonText(trouble)} since ${clock(trouble.since, { second: undefined })}` : `Held up at ${trouble.name}`),
    suspended && 'Suspended',
  ].filter(Boolean);
  return {
    ...part,
    kind,
    trouble,
    own,
    tone: own ? toneOf(trouble) : trouble || suspended || part.state === 'missing' ? 'warn' : calm(part),
    detail: [...(says.length ? says : [detail]), ...figures].filter(Boolean).join(' · '),
  };
}

const collectorNode = (collector, troubles) => judged('collector', collector, troubles, { detail: collector.kind });

const routeNode = (route, troubles) =>
  judged('route', route, troubles, { suspended: route.suspended, detail: route.eventTypes.join(', ') || 'any type' });

function executorNode(executor, troubles) {
  const { state, backlog, oldestSeconds, deadLetters } = executor;
  return judged('executor', executor, troubles, {
    suspended: state === 'suspended',
    detail: state === 'missing' ? 'Not in force' : executor.kind,
    figures: [
      backlog > 0 && `${compact(backlog)} waiting`,
      oldestSeconds > 0 && `oldest ${duration(oldestSeconds)}`,
      deadLetters > 0 && `${compact(deadLetters)} dead`,
    ],
  });
}

/** Routes that are gone stay on the map while deliveries wait for them. */
const goneRoutes = troubles => troubles.filter(each => each.reason === 'RouteMissing').map(({ name, affects }) =>
  ({ name, collectors: [], eventTypes: [], executors: affects.map(each => each.name), fallbacks: [], rate: 0 }));

/** Of a long column, keeps all that is in trouble, and then what is busy. */
function notable(nodes) {
  const kept = new Set(nodes.toSorted((a, b) => URGENCY[b.tone] - URGENCY[a.tone]).filter((node, i) => i < SHOWN || node.own));
  return nodes.filter(node => kept.has(node));
}

/** Orders nodes by where their neighbours stand, so that few edges cross. */
function untangle(nodes, neighbours) {
  const place = node => {
    const places = neighbours(node);
    return places.length ? places.reduce((a, b) => a + b) / places.length : Number.MAX_SAFE_INTEGER;
  };
  return nodes.toSorted((a, b) => place(a) - place(b));
}

const feeds = (collector, route) => route.collectors.includes(collector.name);
const uses = (route, executor) => route.executors.includes(executor.name) || route.fallbacks.includes(executor.name);
const places = (nodes, test) => nodes.flatMap((node, i) => (test(node) ? [i] : []));

export function flowMap(signal) {
  const body = h('div', { class: 'body scroll' });
  const more = h('span', { class: 'push' });
  let everything = false;
  let edges = [];
  let nodes = [];
  let pointed;

  function drawEdges() {
    for (const { path, from, to } of edges) {
      const frame = path.ownerSVGElement.getBoundingClientRect();
      const [a, b] = [from, to].map(node => node.element.getBoundingClientRect());
      const [x1, y1, x2, y2] = [a.right - frame.x, a.y + a.height / 2 - frame.y, b.x - frame.x, b.y + b.height / 2 - frame.y];
      path.setAttribute('d', `M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`);
    }
  }

  function highlight(href) {
    pointed = href;
    const near = edges.filter(({ from, to }) => from.href === href || to.href === href);
    const lit = new Set(near.flatMap(({ from, to }) => [from.href, to.href])).add(href);
    for (const edge of edges) edge.path.classList.toggle('dim', !!href && !near.includes(edge));
    for (const node of nodes) node.element.classList.toggle('dim', !!href && !lit.has(node.href));
  }

  function place(node) {
    node.href = resourceLink(node.kind, node.name);
    const [on, off] = [() => highlight(node.href), () => highlight()];
    node.element = h('a', { class: `node ${node.tone}`, href: node.href, title: node.trouble?.message ?? node.detail, onpointerenter: on, onfocus: on, onpointerleave: off, onblur: off },
      h('strong', { class: 'clip' }, node.name),
      h('span', { class: 'muted small' }, node.rate > 0 ? rate(node.rate) : !node.trouble && 'idle'),
      h('span', { class: `detail clip ${URGENCY[node.tone] > 1 ? 'toned' : 'muted'}` }, node.detail));
    return h('li', {}, node.element);
  }

  function edge(from, to, fallback) {
    const style = fallback ? 'fallback' : from.rate > 0 && (to.rate > 0 || to.tone === 'bad') ? `live ${to.tone === 'bad' ? 'bad' : 'accent'}` : '';
    return { from, to, path: svg('path', { class: `edge ${style}` }) };
  }

  function update(map) {
    const { troubles } = map;
    const all = [
      map.collectors.map(each => collectorNode(each, troubles)),
      [...map.routes, ...goneRoutes(troubles)].map(each => routeNode(each, troubles)),
      map.executors.map(each => executorNode(each, troubles)),
    ];
    let [collectors, routes, executors] = everything ? all : all.map(notable);
    routes = untangle(routes, route => places(collectors, collector => feeds(collector, route)));
    executors = untangle(executors, executor => places(routes, route => uses(route, executor)));
    nodes = [...collectors, ...routes, ...executors];
    edges = routes.flatMap(route => [
      ...collectors.filter(collector => feeds(collector, route)).map(collector => edge(collector, route)),
      ...executors.filter(executor => uses(route, executor)).map(executor => edge(route, executor, !route.executors.includes(executor.name))),
    ]);
    const toggle = () => {
      everything = !everything;
      update(map);
    };
    show(more, all.some(column => column.length > SHOWN)
      && button(everything ? 'Show fewer' : `Show all ${all.flat().length}`, { class: 'quiet compact', 'data-key': 'all', onclick: toggle }));
    show(body, nodes.length === 0
      ? empty('accent', 'route', 'Nothing is set up yet', 'Declare a collector, a route and an executor, and they appear here at once.', command('kubectl explain hermesroute.spec'))
      : h('div', { class: 'map' },
        svg('svg', { 'aria-hidden': 'true' }, edges.map(({ path }) => path)),
        ['Collectors', 'Routes', 'Executors'].map(title => h('h3', {}, title)),
        [collectors, routes, executors].map(column => h('ul', {}, column.map(place)))));
    drawEdges();
    highlight(pointed);
  }

  const resizes = new ResizeObserver(drawEdges);
  resizes.observe(body);
  signal.addEventListener('abort', () => resizes.disconnect());
  return { element: card('Flow', [h('span', { class: 'muted small' }, 'Rates over the last minute'), more], body), update };
}
