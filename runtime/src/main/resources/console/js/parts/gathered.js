// The groups that an event waits in or ran with.

import { h } from '../dom.js';
import { clock, plural } from '../format.js';
import { eventLink } from '../links.js';
import { badge, card, facts, named } from './widgets.js';

const member = (each, event, group) => h('li', {},
  h('div', {},
    each.ref === event.ref ? h('strong', {}, each.id) : h('a', { href: eventLink(each.ref) }, each.id),
    h('span', { class: 'muted' }, ` ${each.type}`)),
  each.ref === group.leader && badge('plain', 'Has the attempts'));

export const groupCards = event => (event.groups ?? []).map(group =>
  card('Group', h('span', { class: 'muted small' }, `${plural(group.size, 'event')}, ${group.state}`),
    h('div', { class: 'body' }, facts([
      ['Route', named('route', group.route)],
      ['Waits for', group.missing.length > 0 && group.missing.join(', ')],
      ['Closes', group.closesAt && clock(group.closesAt, { month: 'short', day: 'numeric' })],
      ['At the latest', group.timeoutAt !== group.closesAt && group.timeoutAt && clock(group.timeoutAt, { month: 'short', day: 'numeric' })],
      ['Shown', group.members.length < group.size && `The newest ${group.members.length}`],
    ])),
    h('ul', { class: 'items members' }, group.members.map(each => member(each, event, group)))));
