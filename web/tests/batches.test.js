import assert from 'node:assert/strict';
import {test} from 'node:test';

import * as graze from 'graze';

import {assertRefused, randomNumbers, vec} from './support.js';

await graze.init();

test('every method finds the pairs that a plain loop does', () => {
  const random = randomNumbers();
  const minX = Float32Array.from({length: 701}, () => Math.floor(random(0, 60)));
  const minY = minX.map(() => Math.floor(random(0, 60)));
  const maxX = minX.map((low) => low + random(0, 3));
  const maxY = minY.map((low) => low + 1);
  const layer = Uint32Array.from(minX, (_, i) => 1 << (i % 3));
  const mask = layer.map((_, i) => (i % 5 === 0 ? 1 : 7));
  const expected = [];
  for (let a = 0; a < minX.length; ++a) {
    for (let b = a + 1; b < minX.length; ++b) {
      const apart = minX[a] > maxX[b] || minX[b] > maxX[a] || minY[a] > maxY[b] || minY[b] > maxY[a];
      if (!apart && layer[a] & mask[b] && layer[b] & mask[a]) expected.push(a, b);
    }
  }
  assert.ok(expected.length > 500);
  for (const method of /** @type {const} */ (['auto', 'naive', 'grid', 'sweep', 'quadtree'])) {
    const broadphase = new graze.Broadphase({method});
    const pairs = broadphase.findPairs({minX, minY, maxX, maxY, layer, mask}, {sorted: true});
    assert.deepEqual([...pairs], expected, method);
    assert.equal(broadphase.stats().method, method === 'auto' ? 'grid' : method);
    broadphase.free();
  }
});

const twoBoxes = {minX: [0, 5], minY: [0, 0], maxX: [1, 6], maxY: [1, 1]};
const oneBox = {minX: [6], minY: [1], maxX: [7], maxY: [2]};

test('static boxes, two sets, and a limit', () => {
  const broadphase = new graze.Broadphase({maxPairs: 1});
  assert.deepEqual([...broadphase.findPairsBetween(oneBox, twoBoxes)], [0, 2]);
  broadphase.setStatic(twoBoxes);
  assert.deepEqual([...broadphase.findPairs(oneBox)], [1, 2]);
  assertRefused(() => broadphase.findPairs(twoBoxes), /max_pairs/);
  assertRefused(() => broadphase.findPairs({...oneBox, maxY: []}), /^moving\.maxY has 0 items/);
});

test('the kernels tell a touch from the next float', () => {
  const past = 2 + 2 ** -22;
  const [zeros, ones, twos] = [0, 1, 2].map((value) => [value, value]);
  const near = {x: zeros, y: zeros, radius: ones};
  assert.deepEqual([...graze.circlesOverlap(near, {...near, x: [2, past]})], [1, 0]);
  const boxes = {minX: zeros, minY: zeros, maxX: twos, maxY: ones};
  assert.deepEqual([...graze.boxesOverlap(boxes, {...boxes, minX: [2, past], maxX: [3, 3]})], [1, 0]);
  const rods = {ax: zeros, ay: zeros, bx: twos, by: zeros, radius: ones};
  assert.deepEqual([...graze.capsulesOverlap(rods, {...rods, ay: [2, past], by: [3, 3]})], [1, 0]);
  const wedges = {x: [0, 2, 0, 0, 2, 0], y: [0, 0, 1, 0, 0, 1], offsets: [0, 3, 6]};
  const others = {...wedges, x: [2, 3, 3, past, 3, 3]};
  assert.deepEqual([...graze.polygonsOverlap(wedges, others)], [1, 0]);
  const wedge = graze.polygon([vec(0, 0), vec(2, 0), vec(0, 1)]);
  assert.deepEqual([...graze.pointsInPolygon(wedge, [2, past], zeros)], [1, 0]);
  const still = {...near, dx: zeros, dy: zeros};
  const times = graze.sweepCircles(still, {...still, x: [6, 6], dx: [-8, 8]});
  assert.deepEqual([...times], [0.5, Infinity]);
  assertRefused(() => graze.boxesOverlap(twoBoxes, oneBox), /2.* 1|1.* 2/);
});
