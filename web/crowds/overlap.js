import {radius} from './scene.js';

/**
 * The deepest overlap of two circles in diameters, measured without any of the methods.
 * @param {{x: Float32Array, y: Float32Array}} crowd
 */
export function deepestOverlap({x, y}) {
  const diameter = 2 * radius;
  const byX = Uint32Array.from(x.keys()).sort((a, b) => x[a] - x[b]);
  const xs = Float32Array.from(byX, (i) => x[i]);
  const ys = Float32Array.from(byX, (i) => y[i]);
  let leastSquare = diameter * diameter;
  for (let a = 0; a < xs.length; ++a) {
    for (let b = a + 1; b < xs.length && xs[b] - xs[a] < diameter; ++b) {
      const dx = xs[b] - xs[a];
      const dy = ys[b] - ys[a];
      leastSquare = Math.min(leastSquare, dx * dx + dy * dy);
    }
  }
  return 1 - Math.sqrt(leastSquare) / diameter;
}

/**
 * How many circles have their centre outside the room, or nowhere.
 * @param {import('./scene.js').Crowd} crowd
 */
export function countEscaped({x, y, scene: {room}}) {
  const isInside = (/** @type {number} */ i) =>
    x[i] >= room.minX && x[i] <= room.maxX && y[i] >= room.minY && y[i] <= room.maxY;
  return x.reduce((escaped, _, i) => escaped + (isInside(i) ? 0 : 1), 0);
}
