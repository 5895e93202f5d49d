// The page's scenes, and the methods that play them.

import assert from 'node:assert/strict';
import {test} from 'node:test';

import {playWithAllPairs} from '../crowds/all_pairs.js';
import {playWithGraze} from '../crowds/graze.js';
import {countEscaped, deepestOverlap} from '../crowds/overlap.js';
import {playWithRapier} from '../crowds/rapier.js';
import {Crowd, makeScene} from '../crowds/scene.js';

test('the checks see an overlap and an escape', () => {
  const crowd = new Crowd(makeScene('horde', 100));
  crowd.x.set([-5, -4.25, NaN]);
  crowd.y.set([0, 0, 0]);
  assert.equal(countEscaped(crowd), 3);
  crowd.x[2] = -9;
  assert.equal(deepestOverlap(crowd), 0.25);
});

for (const name of /** @type {const} */ (['horde', 'pile'])) {
  test(`${name} starts clear`, () => {
    for (const count of [100, 150, 3000]) {
      const crowd = new Crowd(makeScene(name, count));
      assert.deepEqual([crowd.count, deepestOverlap(crowd), countEscaped(crowd)], [count, 0, 0]);
    }
  });

  test(`each method presses ${name} together, and holds it up`, () => {
    const scene = makeScene(name, 100);
    const rapier = playWithRapier(scene, {iterations: 4, hertz: 240, margin: 0.05});
    for (const method of [playWithAllPairs(scene), rapier, playWithGraze(scene)]) {
      const crowd = new Crowd(scene);
      for (let frame = 0; frame < 120; ++frame) {
        crowd.steer({x: 6, y: 0});
        method.step(crowd);
      }
      assert.ok(Math.max(...crowd.y) < Math.max(...Array.from(scene.y)) - 0.05);
      assert.ok(deepestOverlap(crowd) < 0.1);
      assert.equal(countEscaped(crowd), 0);
      method.free();
    }
  });
}
