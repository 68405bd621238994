// Line icons on a 24-unit grid.

import { svg } from '../dom.js';

const RING = 'M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18';
const PATHS = {
  alert: 'M12 4L21.5 20H2.5ZM12 10v4M12 17v.1',
  back: 'M14 6l-6 6l6 6',
  check: 'M5 13l4.5 4.5L19 7',
  clock: `${RING}M12 7v5l3 2`,
  cross: 'M6 6l12 12M18 6L6 18',
  dash: 'M7 12h10',
  down: 'M12 4v11M7 11l5 5l5-5M5 20h14',
  erase: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  inbox: 'M3 13l3-8h12l3 8v6H3ZM3 13h5l1.5 3h5l1.5-3h5',
  info: `${RING}M12 11v5M12 8v.1`,
  keyboard: 'M3 6h18v12H3ZM7 10h.1M12 10h.1M17 10h.1M8 14h8',
  leave: 'M10 4H5v16h5M10 12h10M16 8l4 4l-4 4',
  list: 'M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1',
  moon: 'M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10',
  pulse: 'M3 12h4l3-7l4 14l3-7h4',
  replay: 'M4 12a8 8 0 1 0 3-6.2L4 9M4 4v5h5',
  route: 'M3 12h6c4 0 3-6 7-6h5M9 12c4 0 3 6 7 6h5',
  search: 'M11 4a7 7 0 1 0 0 14a7 7 0 0 0 0-14M16 16l5 5',
  send: 'M21 3L3 10.5l7 3.5l3.5 7ZM21 3L10 14',
  stop: `${RING}M6 6l12 12`,
  unrouted: 'M3 12h8M15 9l6 6M21 9l-6 6',
};

export const icon = name => svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d: PATHS[name] }));
