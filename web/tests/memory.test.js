import assert from 'node:assert/strict';
import {test} from 'node:test';
import {setTimeout} from 'node:timers/promises';
import {setFlagsFromString} from 'node:v8';
import {runInNewContext} from 'node:vm';

import {World, circle, init} from 'graze';

import {c, heap} from '../src/instance.js';
import {assertRefused, vec} from './support.js';

test('a call before init says what to do, and a failed init can be tried again', async () => {
  assertRefused(() => new World(), /await init\(\) first/);
  await assert.rejects(init(new URL('missing.wasm', import.meta.url)), /missing\.wasm/);
  await init();
  assert.equal(new World().bodyCount(), 0);
});

/** @param {number} count */
function makeRow(count) {
  const world = new World();
  const bodies = Array.from({length: count}, (_, i) => ({position: vec(i, 0)}));
  return {world, ids: world.addBodies(world.addShape(circle(0.5)), bodies)};
}

function growMemory() {
  const size = heap.byteLength;
  c.free(c.malloc(size));
  assert.ok(heap.byteLength > size);
}

test('results outlast later calls, and the growth of memory', () => {
  const {world, ids} = makeRow(3);
  const pairs = world.collideIndices({sorted: true});
  const {distance} = world.nearestEach([0], [2.5]);
  const bytes = world.snapshot().bytes();
  const copies = [ids, pairs, distance, bytes].map((values) => [...values]);
  makeRow(50).world.collideIndices();
  growMemory();
  assert.deepEqual([[...ids], [...pairs], [...distance], [...bytes]], copies);
  assert.deepEqual([...pairs, ...distance], [0, 1, 1, 2, 2]);
});

test("an argument's getter may call graze, and grow the memory", () => {
  const {world, ids} = makeRow(3);
  world.setPosition(ids[0], {
    x: 7,
    get y() {
      growMemory();
      return makeRow(2000).ids.length;
    },
  });
  assert.deepEqual(world.body(ids[0]).position, vec(7, 2000));
});

/** Takes all of the memory that the module may have, and gives a function that returns it. */
function fillMemory() {
  /** @type {number[]} */
  const blocks = [];
  for (let size = 2 ** 28; size >= 2 ** 16; size /= 4) {
    for (let block = c.malloc(size); block !== 0; block = c.malloc(size)) blocks.push(block);
  }
  return () => blocks.forEach((block) => c.free(block));
}

test('a call that runs out of memory throws, and the world goes on', () => {
  const world = new World();
  const ids = world.addBodies(world.addShape(circle(1)), Array(1000).fill({}));
  const release = fillMemory();
  assertRefused(() => world.collideIndices(), /memory/);
  const many = new Float32Array(2 ** 20);
  assertRefused(() => world.nearestEach(many, many), /memory/);
  release();
  assert.equal(world.collideIndices().length, ids.length * (ids.length - 1));
});

test('a world that is never freed is collected', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const addWorld = () => {
    const world = new World();
    world.addBodies(world.addShape(circle(1)), Array(300).fill({}));
    return world.collideIndices().length;
  };
  // Room for a few such worlds, and not for twenty.
  const room = c.malloc(2 ** 23);
  const release = fillMemory();
  c.free(room);
  for (let round = 0; round < 20; ++round) {
    assert.equal(addWorld(), 300 * 299);
    collect();
    await setTimeout(1);
  }
  release();
});
