// Builds the page from nodes. No markup is ever parsed, so event data cannot become any.

const INVISIBLE = /[\u0000-\u0008\u000b\u000c\u000e-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

const visible = text => text.replace(INVISIBLE, c => '\\u' + c.charCodeAt(0).toString(16).padStart(4, '0'));

const absent = value => value == null || value === false;

const nodes = children =>
  children.flat(Infinity).filter(child => !absent(child))
    .map(child => (child instanceof Node ? child : visible(String(child))));

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name === 'style') Object.assign(element.style, value);
    else if (!absent(value)) element.setAttribute(name, value === true ? '' : value);
  }
  for (const child of nodes(children)) element.append(child);
  return element;
}

/** An element. Children may be nodes, text, nested lists or absent. */
export const h = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const identity = element => element.dataset.key ?? element.getAttribute('href');
const folds = parent => [...parent.querySelectorAll('details[data-key]')];

/** Replaces an element's children, and keeps the keyboard's place and each keyed fold as it was, if they are still there. */
export function show(parent, ...children) {
  const focused = parent.contains(document.activeElement) && identity(document.activeElement);
  const open = new Map(folds(parent).map(fold => [fold.dataset.key, fold.open]));
  parent.replaceChildren(...nodes(children));
  for (const fold of folds(parent)) fold.open = open.get(fold.dataset.key) ?? fold.open;
  if (focused) {
    [...parent.querySelectorAll('a, button')].find(each => identity(each) === focused)?.focus({ preventScroll: true });
  }
  return parent;
}

let press = Promise.resolve();
addEventListener('pointerdown', () => {
  press = new Promise(resolve => {
    addEventListener('click', () => setTimeout(resolve), { once: true, capture: true });
    setTimeout(resolve, 1000);
  });
});

/** Settles when no click is under way. A button that is redrawn between press and release would miss its click. */
export const betweenClicks = () => press;

/** Wraps a renderer so that it runs only for new data, which leaves selections and open folds alone. */
export function onChange(render) {
  let last;
  return data => {
    const current = JSON.stringify(data);
    if (current !== last) render(data);
    last = current;
  };
}
