// Joins the controls to the three methods and the chart.

import {Arena, find} from './arena.js';
import {drawChart, fillTable} from './chart.js';
import {Figures, formatCount} from './figures.js';
import {methods} from './methods.js';
import {Runner} from './runner.js';

/** @import {Trial} from './worker.js' */

const counts = [100, 1000, 10000]
  .flatMap((decade) => [1, 1.5, 2, 3, 5, 7].map((step) => step * decade))
  .concat(100000);

const hints = {
  horde: 'The horde follows the pointer. With the scenes in focus, the arrow keys lead it too.',
  pile: 'Gravity presses the pile into its bin. The deeper it is, the harder it is to hold up.',
};

const sceneInput = find(document, '#scene', HTMLSelectElement);
const budgetInput = find(document, '#budget', HTMLSelectElement);
const countInput = find(document, '#count', HTMLInputElement);
const sweepButton = find(document, '#sweep', HTMLButtonElement);
const pauseButton = find(document, '#pause', HTMLButtonElement);
const saveButton = find(document, '#save', HTMLButtonElement);
const arenas = find(document, '#arenas', HTMLElement);
const chart = find(document, '#chart', SVGElement);

const figures = new Figures();
let goal = {x: 0.5, y: 0.5};
let isPaused = false;
let isSweeping = false;
/** @type {Trial} */
let trial;
/** The methods that have no figure yet for this trial. */
const awaited = new Set();

const budgetMs = () => 1000 / Number(budgetInput.value);

const players = methods.map((method) => {
  const arena = new Arena(arenas, method);
  const runner = new Runner(method.name, {
    view: () => ({goal, pixels: arena.pixels}),
    draw: (image) => arena.draw(image),
    report(played, result) {
      figures.add({...played, ...result, method: method.name});
      saveButton.disabled = false;
      arena.show(result, budgetMs());
      if (result.status !== 'measured') announce(`${method.label} was too slow, and is stopped.`);
      showFigures();
      finish(method.name);
    },
    fail(reason) {
      arena.say('stopped', 'Failed', reason);
      announce(`${method.label} failed. ${reason}`);
      finish(method.name);
    },
  });
  return {name: method.name, arena, runner};
});

/** @param {string} text */
function announce(text) {
  find(document, '#news', HTMLElement).textContent = text;
}

function showFigures() {
  const own = figures.all().filter((figure) => figure.scene === trial.scene);
  drawChart(chart, own, {count: trial.count, budgetMs: budgetMs()});
  fillTable(find(document, 'table', HTMLTableElement), own);
}

function startTrial() {
  const count = counts[countInput.valueAsNumber];
  trial = {scene: /** @type {Trial['scene']} */ (sceneInput.value), count};
  const text = `${formatCount(count)} bodies make ${formatCount((count * (count - 1)) / 2)} pairs`;
  find(document, '#count-text', HTMLElement).textContent = text;
  countInput.setAttribute('aria-valuetext', text);
  find(document, '#hint', HTMLElement).textContent = hints[trial.scene];
  arenas.classList.toggle('chasing', trial.scene === 'horde');
  for (const {name, arena, runner} of players) {
    awaited.add(name);
    arena.clear();
    arena.say('running', isPaused ? 'Paused' : 'Timing…');
    runner.start(trial);
  }
  showFigures();
}

/** @param {string} method */
function finish(method) {
  awaited.delete(method);
  if (!isSweeping || awaited.size > 0) return;
  if (trial.count === counts.at(-1)) return setSweeping(false);
  countInput.stepUp();
  startTrial();
}

/** @param {boolean} value */
function setSweeping(value) {
  isSweeping = value;
  sweepButton.textContent = isSweeping ? 'Stay here' : 'Try every count';
}

/** @param {boolean} value */
function setPaused(value) {
  isPaused = value;
  pauseButton.textContent = isPaused ? 'Play' : 'Pause';
  for (const {name, arena} of players) {
    if (awaited.has(name)) arena.say('running', isPaused ? 'Paused' : 'Timing…');
  }
}

/** @type {(x: number, y: number) => void} */
function setGoal(x, y) {
  goal = {x: Math.min(Math.max(x, 0), 1), y: Math.min(Math.max(y, 0), 1)};
  arenas.style.setProperty('--goal-x', `${100 * goal.x}%`);
  arenas.style.setProperty('--goal-y', `${100 * goal.y}%`);
}

/** @param {PointerEvent} event */
function followPointer({target, clientX, clientY}) {
  const room = /** @type {Element} */ (target).closest('.room')?.getBoundingClientRect();
  if (room) setGoal((clientX - room.left) / room.width, (room.bottom - clientY) / room.height);
}

/** @param {KeyboardEvent} event */
function followKeys(event) {
  const steps = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]};
  const step = steps[/** @type {keyof typeof steps} */ (event.key)];
  if (!step || event.altKey || event.metaKey || trial.scene !== 'horde') return;
  event.preventDefault();
  setGoal(goal.x + 0.05 * step[0], goal.y + 0.05 * step[1]);
}

function saveFigures() {
  const href = `data:text/csv,${encodeURIComponent(figures.csv())}`;
  Object.assign(document.createElement('a'), {href, download: 'graze-figures.csv'}).click();
}

function tick() {
  for (const {runner} of players) runner.tick(isPaused);
  requestAnimationFrame(tick);
}

sceneInput.addEventListener('change', startTrial);
budgetInput.addEventListener('change', showFigures);
countInput.addEventListener('input', () => {
  setSweeping(false);
  startTrial();
});
sweepButton.addEventListener('click', () => {
  setSweeping(!isSweeping);
  if (!isSweeping) return;
  setPaused(false);
  countInput.valueAsNumber = 0;
  startTrial();
});
pauseButton.addEventListener('click', () => setPaused(!isPaused));
saveButton.addEventListener('click', saveFigures);
arenas.addEventListener('pointerdown', followPointer);
arenas.addEventListener('pointermove', followPointer);
arenas.addEventListener('keydown', followKeys);
new ResizeObserver(showFigures).observe(chart);

countInput.max = String(counts.length - 1);
countInput.valueAsNumber = counts.indexOf(1000);
setGoal(goal.x, goal.y);
setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);
startTrial();
tick();
