// One collector, route or executor. A name that is gone has a page too, since events may still wait for it.

import { get } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { capital, clock, count, duration, rate } from '../format.js';
import { link, resourceLink } from '../links.js';
import { poll } from '../poll.js';
import { yaml } from '../parts/code.js';
import { failuresCard, recentFailures } from '../parts/failures.js';
import { MEASURES, plot } from '../parts/plot.js';
import { stateBadge, troublesOf } from '../parts/resource-state.js';
import { trialCard } from '../parts/trial.js';
import { banner } from '../parts/troubles.js';
import { allNamed, card, facts, heading, named, segments } from '../parts/widgets.js';

const WINDOWS = { '15m': '15 minutes', '6h': '6 hours', '7d': '7 days' };
const NEIGHBOURS = 20;

const line = (name, label, tone) => ({ name, label, tone });
const CALLS = [line('succeeded', 'Delivered', 'good'), line('failed', 'Failed', 'bad')];
const WAITING = [line('backlog', 'Waiting', 'info')];

/** For each kind: its plots, and the series that show its work and its failures, each with its noun. */
const KINDS = {
  collector: {
    work: ['received', 'event'],
    plots: [
      { title: 'Events', ...MEASURES.rate, lines: [line('received', 'Received', 'accent')] },
      { title: 'Refused requests', ...MEASURES.rate, lines: [line('refused', 'Refused', 'warn')] },
    ],
  },
  route: {
    work: ['received', 'match'],
    plots: [
      { title: 'Events', ...MEASURES.rate, lines: [line('received', 'Matched', 'accent')] },
      { title: 'All calls of its executors', ...MEASURES.rate, lines: CALLS },
    ],
  },
  executor: {
    work: ['succeeded', 'delivery'],
    failure: ['failed', 'failure'],
    plots: [
      { title: 'Calls', ...MEASURES.rate, lines: CALLS },
      { title: 'Backlog', ...MEASURES.count, lines: WAITING },
      { title: 'Latency', ...MEASURES.latency, lines: [line('p50', 'p50', 'good'), line('p99', 'p99', 'warn')] },
    ],
  },
};

/** When a series was last above zero, to the step of the plots. */
function last(series, [name, noun], window) {
  const index = series[name].findLastIndex(value => value > 0);
  if (index < 0) return [`Last ${noun}`, `none in ${WINDOWS[window]}`];
  const [from, to] = [0, series.step].map(seconds => clock(Math.min((series.times[index] + seconds) * 1000, Date.now()), { second: undefined }));
  return [`Last ${noun}`, series.step < 60 ? `about ${to}` : `between ${from} and ${to}`];
}

const some = (kind, names) => names.length > 0 && [allNamed(kind, names.slice(0, NEIGHBOURS)), names.length > NEIGHBOURS && ` and ${count(names.length - NEIGHBOURS)} more`];
const routesOf = (kind, name, map) => map.routes.filter(route =>
  ({ collector: route.collectors, route: [route.name], executor: [...route.executors, ...route.fallbacks] })[kind].includes(name));

function figures(kind, node, map) {
  const events = (status, n) => (n > 0 ? h('a', { href: link('events', { status, executor: node.name }) }, count(n)) : 'none');
  const routes = ['Routes', some('route', routesOf(kind, node.name, map).map(route => route.name)) || 'none'];
  if (kind === 'collector') return [['Kind', node.kind], ['Received', rate(node.rate)], routes];
  if (kind === 'route') {
    return [['Matched', rate(node.rate)], ['Collectors', some('collector', node.collectors)], ['Executors', some('executor', node.executors)], ['Fallbacks', some('executor', node.fallbacks)]];
  }
  return [
    ['Kind', node.kind],
    ['Delivered', rate(node.rate)],
    ['Waiting', [events('pending', node.backlog), node.oldestSeconds > 0 && `, the oldest for ${duration(node.oldestSeconds)}`]],
    ['Dead', events('dead', node.deadLetters)],
    routes,
  ];
}

function absence(kind, name, node) {
  if (node?.kind === 'alerts') return 'Hermes sends its own alerts through this collector, so it has no YAML.';
  if (node?.kind === 'shared') return 'Another namespace shares this collector with yours. You see the events that your own routes took from it.';
  if (node?.kind === 'emit') return ['These events are emitted by the executor ', named('executor', name), '.'];
  return `No ${kind} of this name is in force. Stored events keep the names that they had.`;
}

export const resource = kind => async (main, { ref, values, signal }) => {
  const name = decodeURIComponent(ref);
  const path = `${kind}s/${encodeURIComponent(name)}`;
  const window = values.window ?? Object.keys(WINDOWS)[0];
  const [top, state, failures, manifest, trial] = ['', 'early', '', '', 'late'].map(order => h('div', { class: `stack ${order}` }));
  const plots = KINDS[kind].plots.map(each => plot(each, signal));
  document.title = `${name} · Hermes`;

  const drawTop = onChange(({ node, troubles }) => show(top,
    heading(h('span', { class: 'row' }, name, stateBadge(kind, name, node, troubles)), h('a', { class: 'named', href: link(`${kind}s`) }, capital(kind)),
      h('a', { class: 'button', href: link('events', { [kind]: name }) }, 'Its events'),
      segments('Time window', Object.keys(WINDOWS).map(each => ({ title: each, href: resourceLink(kind, name, { window: each }), chosen: each === window })))),
    troubles.length > 0 && h('div', { class: 'stack troubles' }, troubles.map(banner))));
  const drawFailures = onChange(found => show(failures, failuresCard(kind, name, found)));
  const drawManifest = onChange(({ text, node }) => show(manifest, text
    ? card('YAML in force', h('span', { class: 'muted small' }, 'With its defaults, and without credentials'), h('div', { class: 'body manifest' }, yaml(text)))
    : card('YAML in force', null, h('p', { class: 'body muted' }, absence(kind, name, node)))));

  await poll(3, signal, async () => {
    const [inForce, map, health, series, failed] = await Promise.all([
      get(path, {}, signal), get('map', {}, signal), get('health', {}, signal), get(`${path}/series`, { window }, signal), recentFailures(kind, name, signal)]);
    const node = map[`${kind}s`].find(each => each.name === name);
    if (!top.isConnected) {
      show(main, top, h('div', { class: 'resource-plots' }, plots.map(each => each.element)),
        h('div', { class: 'split' }, h('div', { class: 'stack' }, failures, trial), h('div', { class: 'stack' }, state, manifest)));
    }
    drawTop({ node, troubles: troublesOf(health, kind, name) });
    plots.forEach(each => each.update(series));
    const lately = [KINDS[kind].work, KINDS[kind].failure].filter(Boolean).map(each => last(series, each, window));
    show(state, card('Now', h('span', { class: 'muted small' }, 'Rates over the last minute'), h('div', { class: 'body' }, facts([...node ? figures(kind, node, map) : [], ...lately]))));
    drawFailures(failed);
    drawManifest({ text: inForce.yaml, node: node && { kind: node.kind } });
    // The form is made once, so that nothing typed is lost.
    if (inForce.yaml && !trial.hasChildNodes()) {
      const collectors = [...routesOf(kind, name, map).flatMap(route => route.collectors), ...map.collectors.map(each => each.name)];
      show(trial, trialCard(kind, name, [...new Set(collectors)], signal));
    }
  });
};
