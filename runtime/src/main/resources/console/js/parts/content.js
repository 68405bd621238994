// A stored body: its start as text, and all of it as a file.

import { download } from '../api.js';
import { h } from '../dom.js';
import { code } from './code.js';
import { button, notice } from './widgets.js';

export const content = body => (body.text == null || body.size === 0
  ? h('p', { class: 'muted' }, body.size === 0 ? 'It is empty.' : 'It is not text.')
  : [code(body.text), body.truncated && h('p', { class: 'muted small' }, 'This is only the start.')]);

export function downloadButton(ref, path) {
  let failure;
  async function save() {
    failure?.remove();
    try {
      const href = URL.createObjectURL(await download(`${path}/body`));
      h('a', { href, download: `${ref}.body` }).click();
      URL.revokeObjectURL(href);
    } catch (error) {
      element.parentElement?.append(failure = notice('bad', error.message));
    }
  }
  const element = button('Download', { icon: 'down', class: 'quiet compact push', onclick: save });
  return element;
}
