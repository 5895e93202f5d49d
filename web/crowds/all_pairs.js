// The loop that a game starts with: test every pair once a frame, then push the near ones apart.

import {frameTime, radius} from './scene.js';

const substeps = 8;
const diameter = 2 * radius;
/** Circles that are further apart than this cannot meet within a frame. */
const reach = 1.25 * diameter;

/**
 * @param {import('./scene.js').Crowd} crowd
 * @param {number[]} pairs Is replaced by two indices for each pair.
 */
function findNearPairs({x, y, count}, pairs) {
  pairs.length = 0;
  for (let a = 0; a < count; ++a) {
    const ax = x[a];
    const ay = y[a];
    for (let b = a + 1; b < count; ++b) {
      const dx = x[b] - ax;
      const dy = y[b] - ay;
      if (dx * dx + dy * dy < reach * reach) pairs.push(a, b);
    }
  }
}

/**
 * @param {Float64Array} x
 * @param {Float64Array} y
 * @param {number[]} pairs
 */
function pushApart(x, y, pairs) {
  for (let i = 0; i < pairs.length; i += 2) {
    const a = pairs[i];
    const b = pairs[i + 1];
    const dx = x[b] - x[a];
    const dy = y[b] - y[a];
    const square = dx * dx + dy * dy;
    if (square >= diameter * diameter || square === 0) continue;
    const share = (diameter / Math.sqrt(square) - 1) / 2;
    x[a] -= dx * share;
    y[a] -= dy * share;
    x[b] += dx * share;
    y[b] += dy * share;
  }
}

/**
 * @param {import('./scene.js').Scene} scene
 * @returns {import('./scene.js').Method}
 */
export function playWithAllPairs(scene) {
  const {minX, minY, maxX, maxY} = scene.room;
  const x = Float64Array.from(scene.x);
  const y = Float64Array.from(scene.y);
  const [startX, startY] = [x.slice(), y.slice()];
  const dt = frameTime / substeps;
  // Gravity acts a share at a time. All at once, it would make a pile jump.
  const fall = scene.gravity * dt;
  /** @type {number[]} */
  const pairs = [];
  return {
    step(crowd) {
      const {vx, vy, count} = crowd;
      findNearPairs(crowd, pairs);
      for (let i = 0; i < count; ++i) vy[i] -= fall * substeps;
      for (let substep = 0; substep < substeps; ++substep) {
        startX.set(x);
        startY.set(y);
        for (let i = 0; i < count; ++i) {
          x[i] += vx[i] * dt;
          y[i] += (vy[i] + fall) * dt;
        }
        pushApart(x, y, pairs);
        for (let i = 0; i < count; ++i) {
          x[i] = Math.min(Math.max(x[i], minX + radius), maxX - radius);
          y[i] = Math.min(Math.max(y[i], minY + radius), maxY - radius);
          vx[i] = (x[i] - startX[i]) / dt;
          vy[i] = (y[i] - startY[i]) / dt;
        }
      }
      crowd.x.set(x);
      crowd.y.set(y);
    },
    free() {},
  };
}
