// Small parts that several pages share. A tone is one of the colour classes in theme.css.

import { h } from '../dom.js';
import { capital } from '../format.js';
import { resourceLink } from '../links.js';
import { icon } from './icons.js';

export const STATUS_TONES = {
  pending: 'info', succeeded: 'good', dead: 'bad', cancelled: 'plain', unmatched: 'warn', undecodable: 'bad',
};

export const brand = () => h('div', { class: 'brand' }, h('img', { src: 'logo.svg', alt: '' }), 'Hermes');
export const badge = (tone, text) => h('span', { class: `badge ${tone}` }, text);
export const status = name => badge(`dot ${STATUS_TONES[name]}`, capital(name));
export const command = text => h('code', { class: 'command' }, text);
export const field = (label, input) => h('label', { class: 'field' }, label, input);
export const clipped = (text, style = '') => h('span', { class: `clip ${style}`, title: text }, text);

/** The name of a `collector`, `route` or `executor`, which leads to its page. It is never cut. */
export const named = (kind, name) => name && h('a', { class: 'named', href: resourceLink(kind, name.replace(/:cancelOn$/, '')) }, name);
export const allNamed = (kind, names) => names.map((name, i) => [i > 0 && ', ', named(kind, name)]);

export const button = (label, { icon: name, class: style = '', ...attributes }) =>
  h('button', { type: 'button', class: `button ${style}`, ...attributes }, name && icon(name), label);

export const notice = (tone, ...content) =>
  h('div', { class: `notice ${tone}` }, icon({ good: 'check', bad: 'alert', warn: 'alert' }[tone] ?? 'info'), h('div', {}, content));

export const heading = (title, lead, ...actions) =>
  h('header', { class: 'heading' }, h('div', {}, h('h1', {}, title), lead && h('p', { class: 'muted wrap' }, lead)), actions);

export const card = (title, extra, ...content) =>
  h('section', { class: 'card' }, h('header', {}, h('h2', {}, title), extra), content);

export const empty = (tone, name, title, text, ...more) =>
  h('div', { class: `empty ${tone}` }, icon(name), h('h2', {}, title), h('p', {}, text), more);

/** Pairs of name and value; pairs without a value are left out. */
export const facts = pairs =>
  h('dl', { class: 'facts' }, pairs.filter(([, value]) => value).map(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]));

/** Links of which one is current. */
export const segments = (label, choices) =>
  h('nav', { class: 'segments', 'aria-label': label },
    choices.map(({ title, href, chosen }) => h('a', { href, 'aria-current': chosen && 'true' }, title)));

/** A table whose columns each have a title and a `cell` function, and may have a `width` and be aligned to the `end`. Where it is narrow, each row becomes a block. */
export const table = (columns, rows) =>
  h('div', { class: 'scroll table' }, h('table', {},
    h('thead', {}, h('tr', {}, columns.map(({ title, width = '', end }) => h('th', { scope: 'col', class: end && 'end', style: { width } }, title)))),
    h('tbody', {}, rows.map(row => h('tr', {}, columns.map(({ title, cell, end }) => h('td', { class: end && 'end', 'data-title': title }, cell(row))))))));

export function modal(content) {
  const dialog = document.body.appendChild(h('dialog', { onclose: () => dialog.remove() }, content));
  addEventListener('hashchange', () => dialog.close(), { once: true });
  dialog.showModal();
  return dialog;
}
