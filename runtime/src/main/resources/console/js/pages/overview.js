import { get } from '../api.js';
import { h, onChange, show } from '../dom.js';
import { compact, count, duration, plural, rate } from '../format.js';
import { link } from '../links.js';
import { poll } from '../poll.js';
import { flowMap } from '../parts/map.js';
import { plot } from '../parts/plot.js';
import { refusalsCard, troubleBanners } from '../parts/troubles.js';
import { heading, segments } from '../parts/widgets.js';

const WINDOWS = ['15m', '1h', '6h', '24h', '7d'];
const perSecond = value => `${compact(+value.toFixed(3))}/s`;

const PLOTS = [
  { title: 'Rate', format: perSecond, floor: 0.1, lines: [{ name: 'received', label: 'Received', tone: 'accent' }, { name: 'succeeded', label: 'Delivered', tone: 'good' }] },
  { title: 'Backlog', format: compact, floor: 4, lines: [{ name: 'backlog', label: 'Waiting', tone: 'info' }] },
  { title: 'Failures', format: perSecond, floor: 0.1, lines: [{ name: 'failed', label: 'Failed attempts', tone: 'bad' }, { name: 'refused', label: 'Refused requests', tone: 'warn' }] },
  { title: 'Latency, received to done', format: duration, floor: 0.1, logarithmic: true, lines: [{ name: 'p50', label: 'p50', tone: 'good' }, { name: 'p95', label: 'p95', tone: 'accent' }, { name: 'p99', label: 'p99', tone: 'warn' }] },
];

const tile = (title, value, note, href, tone) =>
  h('a', { class: 'card tile', href },
    h('span', { class: 'muted small' }, title), h('strong', { class: tone && `toned ${tone}` }, value), h('span', { class: 'muted small clip' }, note));

function tiles({ events }, map) {
  const oldest = Math.max(0, ...map.executors.map(executor => executor.oldestSeconds));
  const backlog = map.executors.reduce((sum, executor) => sum + executor.backlog, 0);
  // An event with a dead letter counts as dead, whatever else of it waits.
  const waiting = () => {
    if (events.pending) return oldest > 0 ? `oldest ${duration(oldest)}` : 'just arrived';
    return backlog > 0 && events.dead ? `but ${plural(backlog, 'action')} of dead events` : 'none waiting';
  };
  const of = status => link('events', { status });
  return [
    tile('Coming in', rate(map.collectors.reduce((sum, collector) => sum + collector.rate, 0)), 'over the last minute', link('events')),
    tile('Succeeded', count(events.succeeded), 'within retention', of('succeeded')),
    tile('Pending', count(events.pending), waiting(), of('pending')),
    tile('Dead', count(events.dead), events.dead ? 'need a decision' : 'none given up', link('dead-letters'), events.dead > 0 && 'bad'),
    tile('Unmatched', count(events.unmatched), 'no route took them', link('unmatched')),
    tile('Undecodable', count(events.undecodable), 'kept with the reason', of('undecodable')),
  ];
}

export async function overview(main, { values, signal }) {
  const window = values.window ?? WINDOWS[0];
  const trouble = h('div', { class: 'stack troubles', hidden: true });
  const refused = h('div', { class: 'refusals', hidden: true });
  const totals = h('div', { class: 'tiles' });
  const plots = PLOTS.map(each => plot(each, signal));
  const map = flowMap(signal);
  const figures = h('div', { class: 'stack' }, totals, h('div', { class: 'plots' }, plots.map(each => each.element)), map.element);
  show(main,
    heading('Overview', null, segments('Time window', WINDOWS.map(each => ({ title: each, href: link('', { window: each }), chosen: each === window })))),
    trouble, figures, refused);

  const banners = troubleBanners();
  const drawTroubles = onChange(troubles => { trouble.hidden = !show(trouble, banners(troubles)).hasChildNodes(); });
  const drawRefusals = onChange(items => { refused.hidden = !show(refused, refusalsCard(items)).hasChildNodes(); });
  const drawMap = onChange(map.update);
  await poll(5, signal, async () => {
    // These two do not wait for the store, so they can say that it is away.
    const [health, refusals] = await Promise.all([get('health', {}, signal), get('refusals', {}, signal)]);
    drawTroubles(health.troubles);
    drawRefusals(refusals.items);
    figures.hidden = health.status === 'down';
    if (figures.hidden) return;
    const [stats, series, flow] = await Promise.all([get('stats', {}, signal), get('series', { window }, signal), get('map', {}, signal)]);
    show(totals, tiles(stats, flow));
    plots.forEach(each => each.update(series));
    drawMap({ ...flow, troubles: health.troubles });
  });
}
