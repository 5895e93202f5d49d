// One method's panel: its picture of the room, and how it is doing.

import {formatMs} from './figures.js';

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} Type
 */
export function find(parent, selector, Type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof Type)) throw new Error(`the page has no ${selector}`);
  return element;
}

export class Arena {
  #section;
  #canvas;

  /**
   * @param {Element} parent
   * @param {{name: string, label: string}} method
   */
  constructor(parent, {name, label}) {
    const {content} = find(document, '#arena', HTMLTemplateElement);
    this.#section = parent.appendChild(document.importNode(find(content, '*', HTMLElement), true));
    this.#section.classList.add(name);
    this.#canvas = find(this.#section, 'canvas', HTMLCanvasElement);
    find(this.#section, 'h2', HTMLElement).textContent = label;
  }

  /** The side of the picture that it wants. */
  get pixels() {
    return Math.min(Math.max(Math.round(this.#canvas.clientWidth * devicePixelRatio), 1), 640);
  }

  /** @param {ImageData} image Only its opacity counts. */
  draw(image) {
    const canvas = this.#canvas;
    if (canvas.width !== image.width || canvas.height !== image.height) {
      canvas.width = canvas.height = image.width;
    }
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    context.putImageData(image, 0, 0);
    context.globalCompositeOperation = 'source-in';
    context.fillStyle = getComputedStyle(canvas).color;
    context.fillRect(0, 0, canvas.width, canvas.height);
  }

  clear() {
    this.#canvas.getContext('2d')?.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
  }

  /**
   * @param {'running' | 'late' | 'stopped'} state
   * @param {string} headline
   */
  say(state, headline, detail = '') {
    this.#section.classList.toggle('late', state === 'late');
    this.#section.classList.toggle('stopped', state === 'stopped');
    find(this.#section, '.time', HTMLElement).textContent = headline;
    find(this.#section, '.detail', HTMLElement).textContent = detail;
  }

  /**
   * @param {import('./runner.js').Result} result
   * @param {number} budgetMs
   */
  show({status, ms, overlap = 0}, budgetMs) {
    if (status === 'measured') {
      const share = Math.round((100 * ms) / budgetMs) || 'under 1';
      const detail = `${share}% of the budget. Overlap ${(100 * overlap).toFixed(1)}%.`;
      this.say(ms > budgetMs ? 'late' : 'running', formatMs(ms), detail);
    } else {
      const time = status === 'stopped' ? `${formatMs(ms)} a frame` : `no frame in ${ms / 1000} s`;
      this.say('stopped', 'Stopped', `Too slow: ${time}.`);
    }
  }
}
