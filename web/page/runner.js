// Keeps one method running in its worker, times it, and stops it if it is too slow.

/**
 * @import {Reply, Request, Trial} from './worker.js'
 *
 * @typedef {object} Result
 * @property {'measured' | 'stopped' | 'timed-out'} status
 * @property {number} ms For a frame. If it timed out, this is how long it was given.
 * @property {number} [overlap]
 *
 * @typedef {object} Display
 * @property {() => Pick<Request, 'goal' | 'pixels'>} view
 * @property {(image: ImageData) => void} draw
 * @property {(trial: Trial, result: Result) => void} report
 * @property {(reason: string) => void} fail
 */

/** The first frames of a scene fill caches and let the compiler warm up, and are not counted. */
const warmUpFrames = 20;
const framesInMean = 20;
/** A method is stopped once this many frames in a row have each taken longer than this. */
const slowFrames = 5;
const slowMs = 100;
/** A worker that is silent for this long is ended. */
const patienceMs = 3000;

export class Runner {
  #name;
  #display;
  /** @type {Worker | undefined} */
  #worker;
  #isBusy = false;
  #watchdog = 0;
  /** @type {Trial | undefined} What the visitor has asked for, unless it has been stopped. */
  #wanted;
  /** @type {Trial | undefined} What the worker is playing. */
  #playing;
  /** The frame that was last asked for. The start is frame 0. */
  #frame = 0;
  /** @type {number[]} The times of the latest frames. */
  #times = [];

  /**
   * @param {import('./methods.js').MethodName} name
   * @param {Display} display
   */
  constructor(name, display) {
    this.#name = name;
    this.#display = display;
  }

  /** @param {Trial} trial */
  start(trial) {
    this.#wanted = trial;
  }

  /**
   * Asks for the next frame, unless the last has yet to come. A new scene starts even in a pause.
   * @param {boolean} isPaused
   */
  tick(isPaused) {
    if (this.#isBusy || !this.#wanted) return;
    if (!this.#worker) return this.#spawn();
    const start = this.#playing === this.#wanted ? undefined : this.#wanted;
    if (isPaused && !start) return;
    this.#playing = this.#wanted;
    this.#frame = start ? 0 : this.#frame + 1;
    if (start) this.#times = [];
    const wantsOverlap = this.#frame > warmUpFrames && this.#frame % framesInMean === 0;
    this.#worker.postMessage({...this.#display.view(), start, wantsOverlap});
    this.#isBusy = true;
    this.#watchdog = window.setTimeout(
      () => this.#stop({status: 'timed-out', ms: patienceMs}),
      patienceMs,
    );
  }

  #spawn() {
    const url = new URL('./worker.js', import.meta.url);
    this.#worker = new Worker(url, {type: 'module', name: this.#name});
    this.#worker.onmessage = ({data}) => this.#receive(data);
    this.#worker.onerror = (event) => this.#fail(event.message ?? 'Its worker did not load.');
    this.#isBusy = true;
  }

  /** @param {Reply} reply */
  #receive(reply) {
    clearTimeout(this.#watchdog);
    this.#isBusy = false;
    if (reply.kind === 'failed') return this.#fail(reply.reason);
    if (reply.kind === 'ready' || !this.#playing || this.#playing !== this.#wanted) return;
    this.#display.draw(reply.image);
    if (this.#frame === 0) return;
    this.#times = [...this.#times, reply.ms].slice(-framesInMean);
    const latest = this.#times.slice(-slowFrames);
    if (latest.length === slowFrames && latest.every((ms) => ms > slowMs)) {
      this.#stop({status: 'stopped', ms: mean(latest)});
    } else if (reply.overlap !== undefined) {
      const ms = mean(this.#times);
      this.#display.report(this.#playing, {status: 'measured', ms, overlap: reply.overlap});
    }
  }

  /** @param {Result} result */
  #stop(result) {
    const trial = this.#playing;
    this.#endWorker();
    if (!trial || trial !== this.#wanted) return;
    this.#wanted = undefined;
    this.#display.report(trial, result);
  }

  /** @param {string} reason */
  #fail(reason) {
    this.#endWorker();
    this.#wanted = undefined;
    this.#display.fail(reason);
  }

  #endWorker() {
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    this.#worker = this.#playing = undefined;
    this.#isBusy = false;
  }
}

const mean = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b) / values.length;
