import { h, onChange, show } from '../dom.js';
import { link } from '../links.js';
import { countColumn, countingFooter, newestColumn, watchGroups } from '../parts/groups.js';
import { jobButton } from '../parts/jobs.js';
import { empty, heading, named, table } from '../parts/widgets.js';

const SHOWN = 200;

/** In a filter, a backslash keeps a type's last star from being a wildcard. */
const typeOf = filter => filter.type.replace(/\\\*$/, '*');

const COLUMNS = [
  { title: 'Event type', cell: ({ filter }) => h('a', { class: 'clip', href: link('events', filter), 'data-row': true }, typeOf(filter)) },
  { title: 'Collector', width: '22%', cell: ({ filter }) => named('collector', filter.collector) },
  countColumn,
  newestColumn,
  { title: 'Actions', width: '140px', end: true, cell: ({ filter }) => jobButton('reroute', filter, { style: 'compact' }) },
];

export async function unmatched(main, { signal }) {
  await watchGroups({ by: 'type', status: 'unmatched', totalsBy: 'collector' }, signal, onChange(counted => show(main,
    heading('Unmatched', 'Events that no route took, by type. Open one to see why; add or fix a route, then reroute them.',
      counted.groups.length > 0 && jobButton('reroute', { status: 'unmatched' }, { label: 'Reroute all', style: 'primary' })),
    h('section', { class: 'card' },
      counted.groups.length > 0
        ? table(COLUMNS, counted.groups.slice(0, SHOWN))
        : !counted.stillCounting && empty('good', 'check', 'Every event found a route', 'An event that matches no route is kept here until retention ends.'),
      counted.groups.length > SHOWN && h('footer', {}, `The ${SHOWN} most frequent types.`),
      countingFooter(counted)),
    h('p', { class: 'muted small' }, 'Hermes’s own alerts need no route, so they are not counted here. ',
      h('a', { href: link('events', { collector: 'hermes' }) }, 'Show the alerts')))));
}
