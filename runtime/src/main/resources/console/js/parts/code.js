// Shows text, and lays it out if it is JSON. Tokens are copied as they are, so every number keeps its digits.

import { h } from '../dom.js';

const TOKEN = /"(?:[^"\\]|\\.)*"(?:\s*:)?|\{\s*\}|\[\s*\]|[{}[\],]|[^\s{}[\],"]+/g;
const MAX_INDENT = 24;

function isJson(text) {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}

function layOut(text) {
  let depth = 0;
  const newline = () => '\n' + '  '.repeat(Math.min(depth, MAX_INDENT));
  return text.match(TOKEN).map(token => {
    if (token === '{' || token === '[') return (depth++, token + newline());
    if (token === '}' || token === ']') return (depth--, newline() + token);
    if (token === ',') return token + newline();
    if (token.endsWith(':')) return [h('span', { class: 'name' }, token.slice(0, -1).trimEnd()), ': '];
    return h('span', { class: token.startsWith('"') ? 'string' : 'literal' }, token);
  });
}

export const code = text => h('pre', { class: 'code', tabindex: 0 }, isJson(text) ? layOut(text) : text);

/** A long line wraps further in than it began, so that the wrap does not read as structure. */
function yamlLine(line) {
  const [, indent, name, rest] = line.match(/^(\s*(?:- )*)(?:([\w.$/-]+)(?=: |:$))?(.*)$/s);
  const element = h('span', { class: 'line' }, indent, name && h('span', { class: 'name' }, name), rest, '\n');
  element.style.setProperty('--hang', `${indent.length + 4}ch`);
  return element;
}

export const yaml = text => h('pre', { class: 'code', tabindex: 0 }, text.trimEnd().split('\n').map(yamlLine));
