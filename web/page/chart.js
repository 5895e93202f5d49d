// Time against count, on logarithmic axes, and the same figures as a table.

import {formatCount, formatMs} from './figures.js';
import {methods} from './methods.js';

/** @import {Figure} from './figures.js' */

const countTicks = [100, 1000, 10000, 100000];
const msTicks = [0.01, 0.1, 1, 10, 100, 1000];
const margin = {left: 62, right: 18, top: 34, bottom: 40};
const cross = 'M-5-5L5 5M-5 5L5-5';

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function add(parent, tag, attributes, text = '') {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

/**
 * Maps the range of some ticks onto a range of pixels. What lies beyond is put at the edge.
 * @param {number[]} ticks
 * @param {number} from
 * @param {number} to
 */
function logScale(ticks, from, to) {
  const decades = ticks.length - 1;
  return (/** @type {number} */ value) =>
    from + (to - from) * Math.min(Math.max(Math.log10(value / ticks[0]) / decades, 0), 1);
}

/**
 * @param {Element} svg
 * @param {Figure[]} figures Those of one scene, in order of count.
 * @param {{count: number, budgetMs: number}} chosen
 */
export function drawChart(svg, figures, {count, budgetMs}) {
  const {left, top} = margin;
  const right = svg.clientWidth - margin.right;
  const bottom = svg.clientHeight - margin.bottom;
  const x = logScale(countTicks, left, right);
  const y = logScale(msTicks, bottom, top);
  svg.replaceChildren();

  const axes = add(svg, 'g', {class: 'axis'});
  for (const tick of countTicks) {
    add(axes, 'line', {class: 'grid', x1: x(tick), x2: x(tick), y1: top, y2: bottom});
    const label = tick < 1000 ? `${tick}` : `${tick / 1000}k`;
    add(axes, 'text', {x: x(tick), y: bottom + 18, 'text-anchor': 'middle'}, label);
  }
  for (const tick of msTicks) {
    add(axes, 'line', {class: 'grid', x1: left, x2: right, y1: y(tick), y2: y(tick)});
    const label = tick === 1000 ? '1 s' : `${tick} ms`;
    add(axes, 'text', {x: left - 6, y: y(tick) + 4, 'text-anchor': 'end'}, label);
  }
  add(axes, 'text', {x: (left + right) / 2, y: bottom + 36, 'text-anchor': 'middle'}, 'bodies');
  add(svg, 'line', {class: 'now', x1: x(count), x2: x(count), y1: top, y2: bottom});

  const budget = add(svg, 'g', {class: 'budget'});
  const level = y(budgetMs);
  add(budget, 'rect', {class: 'over', x: left, y: top, width: right - left, height: level - top});
  add(budget, 'line', {x1: left, x2: right, y1: level, y2: level});
  add(budget, 'text', {x: left + 6, y: level - 6}, 'budget');
  add(budget, 'text', {x: left + 6, y: level + 15}, formatMs(budgetMs));

  let keyX = 8;
  /** @type {(parent: Element, label: string, mark: Record<string, string>) => void} */
  const addKey = (parent, label, mark) => {
    add(parent, 'path', {...mark, transform: `translate(${keyX} 14)`});
    const text = add(parent, 'text', {x: keyX + 9, y: 18}, label);
    keyX += text.getBoundingClientRect().width + 26;
  };
  for (const {name, label, mark} of methods) {
    const curve = add(svg, 'g', {class: name});
    const own = figures.filter((figure) => figure.method === name);
    const timed = own.filter((figure) => figure.status !== 'timed-out');
    add(curve, 'polyline', {points: timed.map((at) => `${x(at.count)},${y(at.ms)}`).join(' ')});
    for (const figure of own) {
      const shape =
        figure.status === 'measured' ? {class: 'mark', d: mark} : {class: 'cross', d: cross};
      const transform = `translate(${x(figure.count)} ${y(figure.ms)})`;
      const title = `${label}, ${formatCount(figure.count)} bodies: ${describe(figure)}`;
      add(add(curve, 'path', {...shape, transform}), 'title', {}, title);
    }
    addKey(curve, label, {class: 'mark', d: mark});
  }
  addKey(axes, 'stopped', {class: 'cross', d: cross});
}

/** @param {Figure} figure */
function describe({status, ms}) {
  if (status === 'timed-out') return 'stopped';
  return status === 'stopped' ? `stopped at ${formatMs(ms)}` : formatMs(ms);
}

/**
 * @param {HTMLTableElement} table
 * @param {Figure[]} figures Those of one scene.
 */
export function fillTable(table, figures) {
  /** @type {(tag: string, texts: string[]) => HTMLElement} */
  const row = (tag, texts) => {
    const cells = texts.map((textContent) =>
      Object.assign(document.createElement(tag), {textContent}),
    );
    const element = document.createElement('tr');
    element.append(...cells);
    return element;
  };
  /** @type {(count: number, method: string) => string} */
  const cell = (count, method) => {
    const figure = figures.find((each) => each.count === count && each.method === method);
    return figure ? describe(figure) : '';
  };
  const counts = [...new Set(figures.map((figure) => figure.count))].sort((a, b) => a - b);
  table.tHead?.replaceChildren(row('th', ['Bodies', ...methods.map(({label}) => label)]));
  table.tBodies[0].replaceChildren(
    ...counts.map((count) =>
      row('td', [formatCount(count), ...methods.map(({name}) => cell(count, name))]),
    ),
  );
}
