// How a collector, route or executor fares. Trouble is the runtime's own judgement; nothing is judged here.

import { capital } from '../format.js';
import { reasonText, toneOf } from './troubles.js';
import { badge } from './widgets.js';

const apiKind = kind => `Hermes${capital(kind)}`;

/** The resource's own troubles, then those of others that hold up its deliveries. */
export function troublesOf({ troubles }, kind, name) {
  const isIt = each => each.kind === apiKind(kind) && each.name === name;
  return [...troubles.filter(isIt), ...troubles.filter(each => !isIt(each) && each.affects.some(isIt))];
}

/** The names of this kind that are in trouble or held up by one. Some may no longer be in force. */
export const troubledNames = ({ troubles }, kind) =>
  [...new Set(troubles.flatMap(each => [each, ...each.affects]).filter(each => each.kind === apiKind(kind)).map(each => each.name))];

/** `node` is the resource's entry in the map, if it has one. */
export function stateBadge(kind, name, node, [trouble]) {
  if (trouble) return trouble.kind === apiKind(kind) && trouble.name === name ? badge(`dot ${toneOf(trouble)}`, reasonText(trouble)) : badge('dot warn', 'Held up');
  if (!node || node.state === 'missing' || node.kind === 'removed') return badge('dot plain', 'Not in force');
  if (node.kind === 'shared') return badge('dot plain', 'Shared');
  if (node.suspended || node.state === 'suspended') return badge('dot warn', 'Suspended');
  return node.rate > 0 ? badge('dot good', 'Flowing') : badge('dot plain', 'Idle');
}
