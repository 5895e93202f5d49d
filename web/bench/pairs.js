// The pairs of boxes that overlap in `uniform`, by graze and by flatbush.

import assert from 'node:assert/strict';

import Flatbush from 'flatbush';
import {Broadphase, init} from 'graze';

import {nativeScene, timeNative} from './native.js';
import {printRow, timeInTurns, timed} from './timing.js';

/** @typedef {Record<'minX' | 'minY' | 'maxX' | 'maxY', Float32Array>} Boxes */

await init();

const frameCount = 8;

/**
 * The boxes of each frame, as the bodies drift.
 * @param {import('./native.js').NativeScene} scene
 * @returns {Boxes[]}
 */
function makeFrames({bodies}) {
  return Array.from({length: frameCount}, (_, frame) => ({
    minX: Float32Array.from(bodies, ({box, vx}) => box.minX + vx * frame),
    minY: Float32Array.from(bodies, ({box, vy}) => box.minY + vy * frame),
    maxX: Float32Array.from(bodies, ({box, vx}) => box.maxX + vx * frame),
    maxY: Float32Array.from(bodies, ({box, vy}) => box.maxY + vy * frame),
  }));
}

/**
 * flatbush cannot be changed, so it is built for each frame. Its filter gathers the pairs, so that
 * no search has a list to fill.
 * @param {number} count
 * @param {number} nodeSize
 */
function searchWithFlatbush(count, nodeSize) {
  const pairs = new Uint32Array(32 * count);
  let end = 0;
  let a = 0;
  const gather = (/** @type {number} */ b) => {
    if (a < b) {
      pairs[end++] = a;
      pairs[end++] = b;
    }
    return false;
  };
  return (/** @type {Boxes} */ {minX, minY, maxX, maxY}) => {
    const index = new Flatbush(count, nodeSize);
    for (let i = 0; i < count; ++i) index.add(minX[i], minY[i], maxX[i], maxY[i]);
    index.finish();
    end = 0;
    for (a = 0; a < count; ++a) index.search(minX[a], minY[a], maxX[a], maxY[a], gather);
    return pairs.subarray(0, end);
  };
}

/** @param {Uint32Array} pairs */
const sorted = (pairs) => new BigUint64Array(pairs.slice().buffer).sort();

/** @param {number} count */
export function benchPairs(count) {
  const frames = makeFrames(nativeScene('uniform', count));
  const broadphase = new Broadphase();
  const searches = [
    {label: 'graze', search: (/** @type {Boxes} */ boxes) => broadphase.findPairs(boxes)},
    ...[4, 8, 16].map((nodeSize) => ({
      label: `flatbush: nodes of ${nodeSize}`,
      search: searchWithFlatbush(count, nodeSize),
    })),
  ];
  const answers = frames.map((boxes) => sorted(searches[1].search(boxes)));
  const players = searches.map(({label, search}) => {
    let frame = 0;
    return () => {
      frame = (frame + 1) % frameCount;
      /** @type {Uint32Array} */
      let pairs = new Uint32Array();
      const ms = timed(() => (pairs = search(frames[frame])));
      assert.deepEqual(sorted(pairs), answers[frame], `${label} found other pairs`);
      return ms;
    };
  });
  // The first frames run before the engine has optimised the code.
  for (const play of players) for (let work = 0; work < 2e5; work += count) play();
  const times = timeInTurns(players, count > 10000 ? 2 : frameCount);
  broadphase.free();
  const sse2 = timeNative('uniform', count, '--stage', 'broad');

  console.log(`\nuniform, ${count} boxes: ${answers[0].length} pairs`);
  printRow(sse2.label, sse2.ms);
  searches.forEach(({label}, i) => printRow(label, times[i]));
  const [ours, ...rivals] = times;
  console.log(`  graze has ${(Math.min(...rivals) / ours).toFixed(1)} times the speed of flatbush`);
  console.log(`  graze has ${(sse2.ms / ours).toFixed(2)} of its native speed`);
}
