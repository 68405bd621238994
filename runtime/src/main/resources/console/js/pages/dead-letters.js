import { h, onChange, show } from '../dom.js';
import { plural } from '../format.js';
import { link } from '../links.js';
import { countColumn, countingFooter, newestColumn, watchGroups } from '../parts/groups.js';
import { jobButton } from '../parts/jobs.js';
import { clipped, empty, heading, named, table } from '../parts/widgets.js';

const MESSAGES_A_CAUSE = 10;

/** A replay would only have these wait again. */
const REROUTED = {
  RouteMissing: 'Its route no longer exists. Restore it and replay, or reroute.',
  ActionMissing: 'Its route no longer has this action. Restore it and replay, or reroute.',
  ExecutorMissing: 'Its executor does not exist. Create it and replay, or change the route and reroute.',
};

/** A target that words each answer differently must not push the other causes off the page. */
function withRareMessagesFolded(groups) {
  const causes = new Map();
  const shown = groups.filter(({ filter: { message, ...filter }, count }) => {
    const key = JSON.stringify(filter);
    const rest = causes.get(key) ?? { filter, count: 0, messages: -MESSAGES_A_CAUSE };
    causes.set(key, rest);
    if (++rest.messages > 0) rest.count += count;
    return rest.messages <= 0;
  });
  return [...shown, ...[...causes.values()].filter(rest => rest.count > 0)];
}

const said = ({ filter, count, newest, messages }) =>
  (messages ? `${plural(messages, 'other message')}. The link leads to all with this reason.` : (count === 1 && newest?.message) || filter.message);

const COLUMNS = [
  {
    title: 'Cause',
    cell: group => [
      h('a', { class: 'clip', href: link('events', group.filter), 'data-row': true }, group.filter.reason),
      clipped(said(group), 'muted small'),
      Object.hasOwn(REROUTED, group.filter.reason) && clipped(REROUTED[group.filter.reason], 'small'),
    ],
  },
  { title: 'Executor', width: '13%', cell: ({ filter }) => named('executor', filter.executor) },
  { title: 'Route', width: '13%', cell: ({ filter }) => named('route', filter.route) },
  countColumn,
  newestColumn,
  {
    title: 'Actions', width: '225px', end: true,
    cell: ({ filter, messages }) => !messages && h('div', { class: 'row' },
      jobButton('cancel', filter, { style: 'compact quiet' }),
      jobButton('replay', filter, { style: 'compact' }),
      Object.hasOwn(REROUTED, filter.reason) && jobButton('reroute', filter, { style: 'compact' })),
  },
];

export async function deadLetters(main, { signal }) {
  await watchGroups({ by: 'cause', status: 'dead', totalsBy: 'reason' }, signal, onChange(counted => show(main,
    heading('Dead letters', 'Deliveries that Hermes gave up on, by cause. They are kept until someone replays or cancels them. In a message, # stands for an id or a number.',
      counted.groups.length > 0 && jobButton('replay', { status: 'dead' }, { label: 'Replay all', style: 'primary' })),
    h('section', { class: 'card' },
      counted.groups.length > 0
        ? table(COLUMNS, withRareMessagesFolded(counted.groups))
        : !counted.stillCounting && empty('good', 'check', 'No dead letters', 'A delivery lands here when its retries are used up or its target refuses it for good.'),
      countingFooter(counted)))));
}
