// All that has been measured, and its forms as text.

/**
 * @typedef {import('./worker.js').Trial & import('./runner.js').Result &
 *   {method: import('./methods.js').MethodName}} Figure
 */

export const formatCount = (/** @type {number} */ count) => count.toLocaleString('en-US');

export const formatMs = (/** @type {number} */ ms) =>
  `${ms.toFixed(ms < 1 ? 2 : ms < 100 ? 1 : 0)} ms`;

/** The latest figure for each scene, method and count. */
export class Figures {
  /** @type {Map<string, Figure>} */
  #latest = new Map();

  /** @param {Figure} figure */
  add(figure) {
    this.#latest.set(`${figure.scene} ${figure.method} ${figure.count}`, figure);
  }

  /** In order of scene, method and count. */
  all() {
    return [...this.#latest.values()].sort(
      (a, b) =>
        a.scene.localeCompare(b.scene) || a.method.localeCompare(b.method) || a.count - b.count,
    );
  }

  csv() {
    const rows = this.all().map(({scene, method, count, status, ms, overlap}) => {
      const time = status === 'timed-out' ? '' : ms.toFixed(3);
      return [scene, method, count, status, time, overlap?.toFixed(4) ?? ''].join();
    });
    return ['scene,method,count,status,time_ms,deepest_overlap', ...rows, ''].join('\n');
  }
}
