// How a collector, route or executor fares. Trouble is the runtime's own judgement; nothing is judged here.

import { capital } from '../format.js';
import { badge } from './widgets.js';

const apiKind = kind => `Hermes${capital(kind)}`;

/** A reason such as CircuitOpen, in words. */
export const words = reason => capital(reason.replace(/(?<=[a-z])[A-Z]/g, letter => ` ${letter.toLowerCase()}`));

/** The kind of page for a trouble's resource, unless it is the runtime. */
export const pageKind = trouble => ['collector', 'route', 'executor'].find(kind => apiKind(kind) === trouble.kind);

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
  if (trouble) return pageKind(trouble) === kind && trouble.name === name ? badge('dot bad', words(trouble.reason)) : badge('dot warn', 'Held up');
  if (!node || node.state === 'missing' || node.kind === 'removed') return badge('dot plain', 'Not in force');
  if (node.suspended || node.state === 'suspended') return badge('dot warn', 'Suspended');
  return node.rate > 0 ? badge('dot good', 'Flowing') : badge('dot plain', 'Idle');
}
