import assert from 'node:assert/strict';

import {GrazeError} from 'graze';

export const vec = (/** @type {number} */ x, /** @type {number} */ y) => ({x, y});

/** A seeded source of float32 numbers from `low` to `high`. */
export function randomNumbers(seed = 1) {
  return (low = 0, high = 1) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.fround(low + ((high - low) * seed) / 2 ** 32);
  };
}

/** @type {(call: () => unknown, message: RegExp) => void} */
export function assertRefused(call, message) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof GrazeError, String(error));
    assert.match(error.message, message);
    return true;
  });
}

/** @type {(actual: number | undefined, expected: number) => void} */
export function assertNear(actual, expected) {
  assert.ok(Math.abs(Number(actual) - expected) < 0.01, `${actual} is not near ${expected}`);
}

/** Lets a value of the wrong type past the type checker. */
export const wrong = (/** @type {any} */ value) => value;
