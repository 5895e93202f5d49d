import {Handle} from './handle.js';
import {c, scoped} from './instance.js';
import {refuse, u32} from './layout.js';
import {Lists, putArray, take} from './transfer.js';

const lists = new Lists();

/** @type {(snapshot: Snapshot) => number} */
export let addressOf;

/** All that a world held at one moment. It never changes, and may outlive its world. */
export class Snapshot {
  #handle;

  static {
    addressOf = (snapshot) =>
      snapshot instanceof Snapshot
        ? snapshot.#handle.address
        : refuse('snapshot', snapshot, 'a Snapshot');
  }

  /**
   * Use `World.snapshot` or `Snapshot.fromBytes`.
   * @param {Handle} handle
   */
  constructor(handle) {
    this.#handle = handle instanceof Handle ? handle : refuse('handle', handle, "graze's own");
  }

  /**
   * Reads the stored form. It checks everything, so the bytes may come from a stranger.
   * @param {Uint8Array | ArrayBuffer} bytes
   */
  static fromBytes(bytes) {
    const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
    return scoped(() => {
      const copy = putArray(Uint8Array, view, 'bytes');
      return takeSnapshot((out) => c.graze_snapshot_from_bytes(copy, view.length, out));
    });
  }

  /**
   * The stored form, which is the same on every machine and in every language.
   * @returns {Uint8Array<ArrayBuffer>}
   */
  bytes() {
    const snapshot = this.#handle.address;
    const bytes = scoped(() =>
      lists.numbers(Uint8Array, 1, (...list) => c.graze_snapshot_bytes(snapshot, ...list)),
    );
    return /** @type {Uint8Array<ArrayBuffer>} */ (bytes);
  }

  /** Gives its memory back now, and not when the garbage collector gets to it. */
  free() {
    this.#handle.free();
  }
}

/** @param {(snapshot: number) => number} call */
export function takeSnapshot(call) {
  return new Snapshot(new Handle('snapshot', take(u32, call), c.graze_snapshot_destroy));
}
