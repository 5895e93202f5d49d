// A browser and a native server that start from the same bytes end with the same bytes.

import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {join} from 'node:path';
import {test} from 'node:test';

import {Snapshot, World, box, capsule, chain, circle, init, polygon} from 'graze';

import {randomNumbers, vec} from './support.js';

await init();

const server = join(process.env.GRAZE_NATIVE_BIN ?? 'build/bin', 'graze_lockstep');

const shapes = [
  circle(0.5),
  circle(0.4, vec(0.1, 0)),
  box(-0.4, -0.3, 0.4, 0.3),
  capsule(vec(-0.3, 0), vec(0.3, 0), 0.25),
  polygon([vec(-0.5, -0.4), vec(0.5, -0.4), vec(0.4, 0.3), vec(0, 0.6), vec(-0.4, 0.3)]),
  polygon([vec(-0.6, -0.5), vec(0, -0.1), vec(0.6, -0.5), vec(0, 0.6)]),
];

/**
 * Bodies that rush at the middle of a closed room. Some are bullets, and some are sensors.
 * @param {number} count
 * @param {number} kinds How many of the shapes to use.
 */
function makeRush(count, kinds) {
  const random = randomNumbers(count);
  const world = new World();
  const half = 0.7 * Math.sqrt(count);
  const corners = [vec(-half, -half), vec(half, -half), vec(half, half), vec(-half, half)];
  world.addBody(world.addShape(chain([...corners, corners[0]])), {isStatic: true});
  const ids = shapes.slice(0, kinds).map((shape) => world.addShape(shape));
  for (let i = 0; i < count; ++i) {
    const position = vec(random(1 - half, half - 1), random(1 - half, half - 1));
    const haste = (i % 50 === 0 ? 200 : 8) / half;
    world.addBody(ids[i % kinds], {
      position,
      velocity: vec(-haste * position.x, -haste * position.y),
      angle: random(0, 360),
      mass: random(1, 3),
      restitution: random(),
      isSensor: i % 41 === 0,
    });
  }
  return world;
}

for (const [count, kinds, steps] of [
  [300, shapes.length, 20],
  [2000, shapes.length - 1, 10],
  [10000, 1, 5],
]) {
  test(`${count} bodies of ${kinds} shapes give the native build's snapshots`, () => {
    const world = makeRush(count, kinds);
    for (let round = 0; round < 2; ++round) {
      const input = world.snapshot().bytes();
      const theirs = execFileSync(server, [`${steps}`], {input, maxBuffer: 2 ** 28});
      for (let step = 0; step < steps; ++step) world.step(1 / 60);
      assert.ok(!theirs.equals(input));
      assert.ok(theirs.equals(world.snapshot().bytes()), `the snapshots differ in round ${round}`);
      world.restore(Snapshot.fromBytes(theirs));
    }
  });
}
