// Signs in, draws the frame, and shows the page that the address names.

import { get, session, whoami } from './api.js';
import { h, onChange, show } from './dom.js';
import { compact } from './format.js';
import { staleWarning } from './freshness.js';
import { listenForKeys } from './keys.js';
import { current, link } from './links.js';
import { followRights, returnFromProvider, signOut } from './oidc.js';
import { keepPolling } from './poll.js';
import { applyTheme, switchTheme } from './theme.js';
import { icon } from './parts/icons.js';
import { namespaceChooser } from './parts/namespaces.js';
import { troubledNames } from './parts/resource-state.js';
import { viewerNote } from './parts/operator.js';
import { badge, brand, button, empty } from './parts/widgets.js';
import { activity } from './pages/activity.js';
import { deadLetters } from './pages/dead-letters.js';
import { event } from './pages/event.js';
import { events } from './pages/events.js';
import { overview } from './pages/overview.js';
import { resource } from './pages/resource.js';
import { resources } from './pages/resources.js';
import { signIn } from './pages/sign-in.js';
import { unmatched } from './pages/unmatched.js';

const ofKind = kind => ({ path: `${kind}s`, page: resources(kind), detail: resource(kind), counts: kind, tone: 'bad', counted: 'in trouble' });

/** A section's `detail` is the page of one of its items. */
const SECTIONS = [
  { path: '', key: 'o', title: 'Overview', icon: 'pulse', page: overview },
  { path: 'events', key: 'e', title: 'Events', icon: 'search', page: events, detail: event },
  { path: 'dead-letters', key: 'd', title: 'Dead letters', icon: 'alert', page: deadLetters, counts: 'dead', tone: 'bad' },
  { path: 'unmatched', key: 'u', title: 'Unmatched', icon: 'unrouted', page: unmatched, counts: 'unmatched', tone: 'warn' },
  { path: 'activity', key: 'a', title: 'Activity', icon: 'list', page: activity },
  { key: 'c', title: 'Collectors', icon: 'inbox', apart: true, ...ofKind('collector') },
  { key: 'r', title: 'Routes', icon: 'route', ...ofKind('route') },
  { key: 'x', title: 'Executors', icon: 'send', ...ofKind('executor') },
];

const HEARTBEAT_SECONDS = 2;
const LATE_SECONDS = 3;

const main = h('main', { class: 'content stack', tabindex: -1 });
const nav = h('nav', { 'aria-label': 'Sections' });
let totals = {};
let visit = new AbortController();

function drawNav() {
  show(nav, SECTIONS.map(section =>
    h('a', { class: `nav ${section.apart ? 'apart' : ''}`, href: link(section.path), 'aria-current': section.path === current().page && 'page' },
      icon(section.icon), section.title,
      totals[section.counts] > 0 && badge(`${section.tone} push`, [compact(totals[section.counts]), section.counted && h('span', { class: 'unseen' }, ` ${section.counted}`)]))));
}

async function open() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const { page, ref, values } = current();
  const section = SECTIONS.find(each => each.path === page);
  document.title = `${section?.title ?? 'Not found'} · Hermes`;
  drawNav();
  show(main).focus();
  scrollTo(0, 0);
  try {
    if (!section) throw new Error('There is no page at this address.');
    await ((ref && section.detail) || section.page)(main, { ref, values, signal });
  } catch (error) {
    if (signal.aborted) return;
    addEventListener('hermes:fresh', open, { signal });
    show(main, h('div', { class: 'card' }, empty('warn', 'alert', 'This page cannot be shown', error.message,
      h('div', { class: 'row' }, button('Go back', { onclick: () => history.back() }), button('Try again', { onclick: open })))));
  }
}

function drawShell() {
  const help = listenForKeys(SECTIONS);
  const action = (name, title, onclick) => h('button', { class: 'nav', onclick, 'aria-label': title }, icon(name), h('span', {}, title));
  show(document.body,
    button('Skip to content', { class: 'skip', onclick: () => main.focus() }),
    h('div', { class: 'shell' },
      h('aside', { class: 'sidebar' },
        brand(), namespaceChooser(), nav,
        action('moon', 'Light or dark', switchTheme),
        action('keyboard', 'Shortcuts', help),
        action('leave', 'Sign out', signOut),
        h('div', { class: 'who row' }, h('strong', { class: 'clip' }, session.user.name), badge('accent push', session.user.role))),
      h('div', {}, staleWarning, viewerNote, main)));
}

/** Only a refused token leads to the sign-in form: a runtime that is away says nothing about the token. */
async function knownUser() {
  while (session.token()) {
    try {
      return await whoami();
    } catch (error) {
      if (error.status === 401 || error.status === 403) {
        session.forget(error.message);
        break;
      }
      show(document.body, h('main', { class: 'sign-in' }, empty('warn', 'alert', error.message, 'The console keeps trying.', button('Sign out', { onclick: signOut }))));
      await new Promise(resolve => setTimeout(resolve, HEARTBEAT_SECONDS * 1000));
    }
  }
  return null;
}

/** The counts in the navigation come from the store, so they also show whether the runtime and its store still answer. */
function keepCounting() {
  const drawCounts = onChange(drawNav);
  keepPolling(HEARTBEAT_SECONDS, async () => {
    const [stats, health] = await Promise.all([get('stats'), get('health')]);
    totals = { ...stats.events, ...Object.fromEntries(['collector', 'route', 'executor'].map(kind => [kind, troubledNames(health, kind).length])) };
    drawCounts(totals);
  }, LATE_SECONDS);
}

applyTheme();
await returnFromProvider();
session.user = (await knownUser()) ?? (await signIn());
drawShell();
addEventListener('hashchange', open);
open();
keepCounting();
followRights();
