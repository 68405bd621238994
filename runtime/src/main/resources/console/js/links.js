// Every view has an address after the #, so links can be shared, also through a port-forward or a proxy.

import { query } from './api.js';

export const link = (path, values) => `#/${path}${query(values)}`;
export const eventLink = ref => link('events/' + encodeURIComponent(ref));
/** The page of a `collector`, `route` or `executor`. */
export const resourceLink = (kind, name, values) => link(`${kind}s/${encodeURIComponent(name)}`, values);

export function current() {
  const [, path = '', search = ''] = location.hash.match(/^#\/([^?]*)\??(.*)$/) ?? [];
  const [page, ref] = path.split('/');
  return { page, ref, values: Object.fromEntries(new URLSearchParams(search)) };
}
