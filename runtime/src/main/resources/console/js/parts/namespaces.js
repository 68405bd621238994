// Which namespace of a shared runtime the console shows.

import { session } from '../api.js';
import { h } from '../dom.js';

/** It is absent where the runtime is not shared. */
export function namespaceChooser() {
  const { namespace, namespaces, everywhere } = session.user;
  const choices = [...(everywhere ? [''] : []), ...namespaces];
  return namespaces.length > 0 && h('select', { class: 'namespaces', 'aria-label': 'Namespace', disabled: choices.length === 1, onchange: event => session.choose(event.target.value) },
    choices.map(name => h('option', { value: name, selected: name === (namespace ?? '') }, name || 'All namespaces')));
}
