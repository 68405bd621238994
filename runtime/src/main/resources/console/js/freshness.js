// Knows when each source of figures last answered, and warns while any of them is behind.

import { h, onChange, show } from './dom.js';
import { ago, clock } from './format.js';
import { notice } from './parts/widgets.js';

export const staleWarning = h('div', { class: 'stale-warning', role: 'alert' });

const sources = new Set();

const draw = onChange(stale => {
  document.body.classList.toggle('stale', stale != null);
  show(staleWarning, stale && notice('warn',
    h('strong', {}, `These figures are stale: they are from ${clock(stale.since)}`), ' (', h('span', { 'aria-hidden': 'true' }, ago(stale.since)), '). ',
    stale.problem.replace(/^./, first => first.toUpperCase()).replace(/\.?$/, '.'), ' The console keeps trying.'));
  if (!stale) dispatchEvent(new Event('hermes:fresh'));
});

/** A page is as old as the oldest of its figures. */
function judge() {
  const all = [...sources];
  const problem = all.find(each => each.problem)?.problem;
  draw(problem ? { problem, since: new Date(Math.min(...all.map(each => each.answeredAt))).toISOString() } : null);
}

/** Follows one source of figures, which has just answered, until it ends. */
export function track() {
  const source = { answeredAt: Date.now() };
  const set = values => {
    Object.assign(source, values);
    judge();
  };
  sources.add(source);
  return {
    answered: () => set({ answeredAt: Date.now(), problem: null }),
    failed: problem => set({ problem }),
    late: () => set({ problem: source.problem ?? 'Hermes does not answer.' }),
    end() {
      sources.delete(source);
      judge();
    },
  };
}
