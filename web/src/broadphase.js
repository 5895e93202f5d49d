import {Handle} from './handle.js';
import {c, check, scoped} from './instance.js';
import {flag, put, u32} from './layout.js';
import * as structs from './structs.js';
import {Lists, putBatch, take} from './transfer.js';

/** @import {Boxes, Options, Stats} from './types.js' */

/** Finds the pairs of boxes that overlap, for a game that keeps its own bodies. */
export class Broadphase {
  #handle;
  #lists = new Lists();

  /** @param {Options} [options] */
  constructor(options = {}) {
    const address = scoped(() =>
      take(u32, (out) => c.graze_broadphase_create(put(structs.options, options, 'options'), out)),
    );
    this.#handle = new Handle('broadphase', address, c.graze_broadphase_destroy);
  }

  /** Gives its memory back now, and not when the garbage collector gets to it. */
  free() {
    this.#handle.free();
  }

  /**
   * Copies boxes that stay put. They are numbered from 0, and the moving boxes after them.
   * @param {Boxes} boxes
   */
  setStatic(boxes) {
    scoped(() => {
      const copy = putBatch(structs.boxes, boxes, 'boxes');
      check(c.graze_broadphase_set_static(this.#handle.address, copy));
    });
  }

  /**
   * @param {Boxes} moving
   * @returns {Uint32Array} Two numbers for each pair, the lower first.
   */
  findPairs(moving, {sorted = false} = {}) {
    return scoped(() => {
      const call = [putBatch(structs.boxes, moving, 'moving'), flag(sorted, 'sorted')];
      return this.#lists.numbers(Uint32Array, 2, (...list) =>
        c.graze_broadphase_find_pairs(this.#handle.address, ...call, ...list),
      );
    });
  }

  /**
   * The pairs of one box from each set. The first is numbered from 0, and the second after it.
   * @param {Boxes} first
   * @param {Boxes} second
   * @returns {Uint32Array} Two numbers for each pair, the lower first.
   */
  findPairsBetween(first, second, {sorted = false} = {}) {
    return scoped(() => {
      const call = [
        putBatch(structs.boxes, first, 'first'),
        putBatch(structs.boxes, second, 'second'),
        flag(sorted, 'sorted'),
      ];
      return this.#lists.numbers(Uint32Array, 2, (...list) =>
        c.graze_broadphase_find_pairs_between(this.#handle.address, ...call, ...list),
      );
    });
  }

  /** @returns {Stats} */
  stats() {
    const broadphase = this.#handle.address;
    return scoped(() => take(structs.stats, (out) => c.graze_broadphase_stats(broadphase, out)));
  }
}
