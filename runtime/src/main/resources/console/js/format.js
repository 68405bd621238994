// Numbers, durations and times as people read them.

import { h } from './dom.js';

const significant = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const count = n => n.toLocaleString('en');
export const compact = n => significant.format(n);
export const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? '' : 's'}`;
export const capital = text => text[0].toUpperCase() + text.slice(1);
export const rate = perSecond => (perSecond > 0 && perSecond < 1 ? `${compact(perSecond * 60)}/min` : `${compact(perSecond)}/s`);
export const size = bytes => (bytes < 1024 ? `${bytes} B` : bytes < 2 ** 20 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`);

export function duration(seconds) {
  const [unit, length] = [['d', 86400], ['h', 3600], ['min', 60], ['s', 1]].find(([, each]) => seconds >= each) ?? ['ms', 0.001];
  const value = seconds / length;
  return `${value < 10 ? +value.toFixed(1) : Math.round(value)} ${unit}`;
}

function relative(instant) {
  const seconds = Math.round((Date.now() - new Date(instant)) / 1000);
  if (Math.abs(seconds) < 2) return 'now';
  const text = duration(Math.abs(seconds)).replace(/\.\d/, '');
  return seconds < 0 ? `in ${text}` : `${text} ago`;
}

const TIME = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' };
const today = date => date.toDateString() === new Date().toDateString();

const twoDigits = n => String(n).padStart(2, '0');
const day = date => `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;

/** The local time of day, with the date unless it is today's, as a filter takes it. Options can word the date otherwise. */
export function clock(instant, options = {}) {
  const date = new Date(instant);
  return (today(date) || options.day ? '' : day(date) + ' ') + date.toLocaleString('en', { ...TIME, ...options });
}

export const at = instant => h('time', { datetime: instant, title: instant }, clock(instant, { fractionalSecondDigits: 3 }));
export const ago = instant => h('time', { datetime: instant, title: instant, 'data-ago': true }, relative(instant));

setInterval(() => {
  for (const time of document.querySelectorAll('time[data-ago]')) time.textContent = relative(time.dateTime);
}, 1000);
