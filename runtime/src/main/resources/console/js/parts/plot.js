// A card with a time plot and a legend that follows the pointer.

import { h, show } from '../dom.js';
import { clock, compact, duration } from '../format.js';
import { colour } from '../theme.js';
import { card } from './widgets.js';

const HEIGHT = 150;
const FONT = '11px Inter, system-ui, sans-serif';
const LATENCIES = [0.0001, 0.001, 0.01, 0.1, 1, 10, 60, 600, 3600];

/** How each sort of figure is scaled and written. */
export const MEASURES = {
  rate: { format: value => `${compact(+value.toFixed(3))}/s`, floor: 0.1 },
  count: { format: compact, floor: 4 },
  latency: { format: duration, floor: 0.1, logarithmic: true },
};

function tick(seconds, increment) {
  const date = new Date(seconds * 1000);
  return increment >= 86400
    ? date.toLocaleDateString('en', { month: 'short', day: 'numeric' })
    : date.toLocaleTimeString('en', { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
}

/** Each of `lines` has the `name` of a series of the API, a `label` and a `tone`. `floor` is the least top of the scale. */
export function plot({ title, lines, format, floor = 1, logarithmic = false }, signal) {
  const canvas = h('div', { class: 'plot', role: 'img', 'aria-label': `${title} over time` });
  const legend = h('div', { class: 'legend row push' });
  let data = [[], ...lines.map(() => [])];
  let chart;

  const decades = (self, min, max) =>
    [LATENCIES.findLast(each => each < (min ?? 0.01)) ?? LATENCIES[0], LATENCIES.find(each => each >= Math.max(floor, max ?? 0)) ?? max];

  function drawLegend(index) {
    show(legend,
      index != null && clock(data[0][index] * 1000),
      lines.map(({ label, tone }, i) => {
        const value = index == null ? data[i + 1].at(-1) : data[i + 1][index];
        return h('span', { class: `series ${tone}` }, label, ' ', h('strong', {}, value == null ? '–' : format(value)));
      }));
  }

  function create() {
    chart?.destroy();
    const axis = { stroke: colour('muted'), font: FONT, ticks: { show: false } };
    chart = new uPlot({
      width: canvas.clientWidth,
      height: HEIGHT,
      padding: [8, 10, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false }, sync: { key: 'overview' } },
      hooks: { setCursor: [self => drawLegend(self.cursor.idx)] },
      scales: { y: logarithmic ? { distr: 3, range: decades } : { range: (self, min, max) => [0, Math.max(floor, (max ?? 0) * 1.1)] } },
      axes: [
        { ...axis, size: 26, space: 56, grid: { show: false }, values: (self, ticks, i, space, increment) => ticks.map(each => tick(each, increment)) },
        {
          ...axis,
          ...(logarithmic && { splits: (self, i, min, max) => LATENCIES.filter(each => each >= min && each <= max), filter: (self, ticks) => ticks }),
          size: 62,
          space: 28,
          grid: { stroke: colour('line'), width: 1 },
          values: (self, ticks) => ticks.map(each => (each ? format(each) : '0')),
        },
      ],
      series: [{}, ...lines.map(({ tone }, i) => ({
        stroke: colour(tone),
        fill: i === 0 ? colour(tone, 0.1) : undefined,
        width: 1.6,
        // A value between two gaps has no line, so it gets a dot.
        points: {
          show: false,
          size: 4,
          fill: colour(tone),
          filter: () => data[i + 1].flatMap((value, at, all) => (value != null && all[at - 1] == null && all[at + 1] == null ? [at] : [])),
        },
      }))],
    }, data, canvas);
  }

  const resizes = new ResizeObserver(() => chart?.setSize({ width: canvas.clientWidth, height: HEIGHT }));
  resizes.observe(canvas);
  addEventListener('hermes:theme', create, { signal });
  signal.addEventListener('abort', () => {
    resizes.disconnect();
    chart?.destroy();
  });

  return {
    element: card(title, legend, canvas),
    update(series) {
      data = [series.times, ...lines.map(({ name }) => series[name])];
      if (chart) chart.setData(data);
      else create();
      drawLegend(chart.cursor.idx);
    },
  };
}
