// What only an Operator may do, and how a Viewer learns why a button is off.

import { session } from '../api.js';
import { h } from '../dom.js';
import { button, notice } from './widgets.js';

/** The style sheet shows it on each page that has such a button. */
export const viewerNote = h('div', { id: 'viewer-note', class: 'viewer-note' },
  notice('info', 'You are signed in as a Viewer, so the buttons that change or reveal events are off. They need an Operator token.'));

/** A button that only an Operator can press. */
export function operatorButton(label, options) {
  const off = session.user.role !== 'Operator';
  return button(label, { ...options, disabled: off, 'aria-describedby': off && viewerNote.id });
}
