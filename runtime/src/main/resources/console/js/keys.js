// Keyboard shortcuts. All of them can also be reached with Tab and Enter.

import { h } from './dom.js';
import { link } from './links.js';
import { switchTheme } from './theme.js';
import { button, facts, modal } from './parts/widgets.js';

function move(step) {
  const rows = [...document.querySelectorAll('a[data-row]')];
  rows[rows.indexOf(document.activeElement) + step]?.focus();
}

function search() {
  const box = document.querySelector('form[role=search] input');
  if (box) box.focus();
  else location.hash = link('events', { focus: 'id' });
}

/** Listens for shortcuts, and returns the function that shows them. */
export function listenForKeys(sections) {
  const shortcuts = [
    ...sections.map(({ key, title, path }) => [`g ${key}`, `Go to ${title.toLowerCase()}`, () => (location.hash = link(path))]),
    ['/', 'Find an event', search],
    ['j', 'Next row', () => move(1)],
    ['k', 'Previous row', () => move(-1)],
    ['t', 'Switch between light and dark', switchTheme],
    ['?', 'Show these shortcuts', help],
  ];

  function help() {
    const dialog = modal(h('div', { class: 'stack' },
      h('h2', {}, 'Keyboard shortcuts'),
      facts(shortcuts.map(([keys, does]) => [keys.split(' ').map(key => [h('kbd', {}, key), ' ']), does])),
      h('footer', { class: 'row' }, button('Close', { onclick: () => dialog.close() }))));
  }

  let prefix = '';
  addEventListener('keydown', event => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest('input, textarea, select, dialog')) return;
    const shortcut = shortcuts.find(([keys]) => keys === prefix + event.key);
    prefix = event.key === 'g' ? 'g ' : '';
    if (shortcut) {
      event.preventDefault();
      shortcut[2]();
    }
  });
  return help;
}
