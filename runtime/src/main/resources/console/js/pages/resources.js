// The list of all collectors, all routes or all executors.

import { get } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { ago, capital, count, duration, plural, rate } from '../format.js';
import { link, resourceLink } from '../links.js';
import { poll } from '../poll.js';
import { stateBadge, troubledNames, troublesOf } from '../parts/resource-state.js';
import { allNamed, button, command, empty, heading, table } from '../parts/widgets.js';

const PAGE = 100;

const figure = (title, cell) => ({ title, width: '125px', end: true, cell: ({ node }) => node && cell(node) });
const events = (n, filter) => (n > 0 ? h('a', { href: link('events', filter) }, count(n)) : '0');

const KINDS = {
  collector: {
    lead: 'Where events come in.',
    about: node => node.kind,
    columns: [figure('Received', node => rate(node.rate))],
  },
  route: {
    lead: 'Which events go where.',
    about: node => node.eventTypes.join(', ') || 'any type',
    columns: [
      { title: 'Sends to', width: '24%', cell: ({ node }) => node && allNamed('executor', [...new Set([...node.executors, ...node.fallbacks])]) },
      figure('Matched', node => rate(node.rate)),
    ],
  },
  executor: {
    lead: 'Where events are delivered.',
    about: node => node.kind,
    columns: [
      figure('Delivered', node => rate(node.rate)),
      figure('Waiting', node => [events(node.backlog, { status: 'pending', executor: node.name }),
        node.oldestSeconds > 0 && h('div', { class: 'muted small' }, `oldest ${duration(node.oldestSeconds)}`)]),
      figure('Dead', node => events(node.deadLetters, { status: 'dead', executor: node.name })),
    ],
  },
};

const columns = kind => [
  {
    title: capital(kind), width: '28%',
    cell: ({ name, node }) => [h('a', { href: resourceLink(kind, name), 'data-row': true }, name), node && h('div', { class: 'muted small' }, KINDS[kind].about(node))],
  },
  {
    title: 'State',
    cell: ({ name, node, troubles }) => [stateBadge(kind, name, node, troubles),
      troubles.length > 0 && h('div', { class: 'muted small note' }, troubles[0].name !== name && `${troubles[0].name}: `, troubles[0].message, ' It began ', ago(troubles[0].since), '.')],
  },
  ...KINDS[kind].columns,
];

/** What is in trouble comes first. */
function rowsOf(kind, map, health) {
  const nodes = new Map(map[`${kind}s`].map(node => [node.name, node]));
  return [...new Set([...troubledNames(health, kind), ...nodes.keys()])]
    .map(name => ({ name, node: nodes.get(name), troubles: troublesOf(health, kind, name) }));
}

export const resources = kind => async (main, { signal }) => {
  const results = h('section', { class: 'card' });
  const search = h('input', { type: 'search', placeholder: 'Filter by name', 'aria-label': 'Filter by name', oninput: () => update() });
  let rows = [];
  let shown = PAGE;

  function more() {
    shown += PAGE;
    update();
  }

  const draw = onChange(({ page, found, all }) => show(results,
    all === 0 ? empty('accent', 'route', `No ${kind} is in force`, 'Declare one, and it appears here at once.', command(`kubectl explain hermes${kind}.spec`))
      : found === 0 ? empty('plain', 'search', `No ${kind} has this in its name`, `There ${all === 1 ? 'is' : 'are'} ${plural(all, kind)} in all.`)
        : table(columns(kind), page),
    found > page.length && h('footer', {}, `${count(page.length)} of ${plural(found, kind)}`, button('Show more', { class: 'compact push', 'data-key': 'more', onclick: more }))));

  function update() {
    const found = rows.filter(row => row.name.includes(search.value.trim().toLowerCase()));
    draw({ page: found.slice(0, shown), found: found.length, all: rows.length });
  }

  await poll(3, signal, async () => {
    rows = rowsOf(kind, ...await Promise.all([get('map', {}, signal), get('health', {}, signal)]));
    update();
    if (!results.isConnected) {
      show(main, heading(`${capital(kind)}s`, `${KINDS[kind].lead} Rates are those of the last minute.`,
        h('form', { role: 'search', class: 'name-filter', onsubmit: event => event.preventDefault() }, search)), results);
    }
  });
};
