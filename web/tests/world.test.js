// Each call of World passes its arguments on, and brings its answer back.

import assert from 'node:assert/strict';
import {test} from 'node:test';

import {Snapshot, World, bounds, box, capsule, chain, circle} from 'graze';
import {indexOf, init, place, point, polygon} from 'graze';

import {assertNear, assertRefused, vec, wrong} from './support.js';

await init();

/** A floor whose top is at y = 0, and three balls of radius 1 above it. The first two overlap. */
function makeRoom() {
  const world = new World();
  const floor = world.addBody(world.addShape(box(-50, -2, 50, 0)), {isStatic: true, layer: 2});
  const ball = world.addShape(circle(1));
  const positions = [vec(0, 5), vec(1.5, 5), vec(10, 5)];
  const balls = world.addBodies(
    ball,
    positions.map((position) => ({position})),
  );
  return {world, floor, ball, balls, a: balls[0], b: balls[1], lone: balls[2]};
}

const square = (/** @type {number} */ low, /** @type {number} */ high) => [
  vec(low, low),
  vec(high, low),
  vec(high, high),
  vec(low, high),
];

test('every kind of shape comes back as it went in', () => {
  const world = new World();
  /** @type {import('graze').Shape[]} */
  const shapes = [
    point(vec(1, 2)),
    circle(3, vec(1, 2)),
    box(1, 2, 3, 4),
    capsule(vec(1, 2), vec(3, 4), 0.5),
    chain(square(0, 1), 0.25),
    {kind: 'chain', paths: [square(0, 1), square(2, 3).slice(1)], radius: 0},
    polygon(square(0, 9), [square(1, 2).reverse()]),
    {kind: 'polygon', parts: [[square(0, 9), square(1, 2).reverse()], [square(20, 21)]]},
  ];
  for (const shape of shapes) {
    const id = world.addShape(shape);
    const body = world.addBody(id);
    assert.deepEqual(world.geometry(id), shape);
    assert.equal(world.containsShape(id), true);
    world.removeShape(id);
    assert.equal(world.containsShape(id), false);
    assert.deepEqual(world.geometryOf(body), shape);
  }
  const placed = place(circle(1, vec(1, 0)), {position: vec(5, 5), angle: 90, scale: vec(2, 2)});
  assert.deepEqual(bounds(placed), {minX: 3, minY: 5, maxX: 7, maxY: 9});
});

test('a body keeps each of its fields', () => {
  const {world, ball, lone} = makeRoom();
  const fields = {
    ...{position: vec(1, 2), angle: 30, scale: vec(2, 2), velocity: vec(3, 4), mass: 5},
    ...{restitution: 0.25, layer: 2 ** 31, mask: 6, isStatic: false, enabled: false},
    ...{isSensor: true, isKinematic: true, oneWay: vec(0, 1), raisesEvents: false},
    user: 2n ** 63n + 1n,
  };
  const body = world.addBody(ball, fields);
  assert.deepEqual(world.body(body), fields);
  world.setBody(body, {mask: ~1});
  world.setPosition(body, vec(7, 8));
  world.setVelocity(body, vec(9, 10));
  world.setAngle(body, 45);
  world.setEnabled(body, true);
  const changes = {position: vec(7, 8), velocity: vec(9, 10), angle: 45, enabled: true};
  assert.deepEqual(world.body(body), {...fields, ...changes, mask: 0xfffffffe});

  const other = world.addShape(box(0, 0, 1, 1));
  world.setShape(body, other);
  assert.equal(world.shape(body), other);
  world.attach(body, lone, {position: vec(0, 3)});
  assert.deepEqual([world.parent(body), world.body(body).position], [lone, vec(10, 8)]);
  world.detach(body);
  assert.equal(world.parent(body), null);
});

test('bodies change in batches', () => {
  const {world, floor, balls, a, b, lone} = makeRoom();
  const [xs, ys] = [new Float32Array(3), new Float64Array(3)];
  world.setPositions(balls, [1, 2, 3], Float64Array.of(4, 5, 6));
  world.getPositions(balls, xs, ys);
  assert.deepEqual([...xs, ...ys], [1, 2, 3, 4, 5, 6]);
  world.setVelocities([a, b, lone], ys, xs);
  world.getVelocities(balls, xs, ys);
  assert.deepEqual([...xs, ...ys], [4, 5, 6, 1, 2, 3]);
  world.setAngles(balls, [10, 20, 30]);
  world.setEnabled(balls.subarray(1), false);
  assert.deepEqual([world.body(b).angle, world.body(b).enabled], [20, false]);
  world.removeBodies([a, b]);
  assert.deepEqual([...world.bodyIds()], [floor, lone]);
  world.removeBodies([]);
  world.clear();
  assert.deepEqual([world.bodyCount(), world.contains(lone)], [0, false]);
});

test('pairs, contacts and events', () => {
  const {world, a, b} = makeRoom();
  assert.deepEqual(world.collide(), [{a, b}]);
  assert.equal(world.stats().candidates, 1n);
  assert.deepEqual([...world.collideIndices({sorted: true})], [indexOf(a), indexOf(b)]);
  assert.deepEqual(world.contacts(), [{a, b, point: vec(0.75, 5), normal: vec(1, 0), depth: 0.5}]);
  assert.deepEqual(world.events(), {began: [{a, b}], ended: [], overflowed: false});
  world.setActiveRegion({minX: 20, minY: 20, maxX: 30, maxY: 30});
  assert.deepEqual(world.events(), {began: [], ended: [{a, b}], overflowed: false});
  world.setActiveRegion(null);
  assert.equal(world.collide().length, 1);
});

test('lists of any length come back whole', () => {
  const world = new World();
  world.addBodies(world.addShape(circle(1)), Array(100).fill({}));
  assert.equal(world.events().began.length, 4950);
  assert.equal(world.collideIndices().length, 2 * 4950);
  assert.equal(world.contacts().length, 4950);
  assert.equal(world.events().began.length, 0);
});

test('a sweep foresees the hit of a step', () => {
  const {world, floor, a, lone} = makeRoom();
  world.removeBody(a);
  world.setVelocity(lone, vec(0, -8));
  assert.deepEqual(world.sweep(1), [{a: floor, b: lone, t: 0.5}]);
  world.step(1);
  const [hit] = world.hits();
  assert.deepEqual([hit.a, hit.b, hit.normal, hit.speed], [floor, lone, vec(0, 1), 8]);
  assertNear(hit.t, 0.5);
  assertNear(world.body(lone).velocity.y, 8);
});

test('a character lands, and rides on its floor', () => {
  const {world, floor, lone} = makeRoom();
  assert.equal(world.testMove(lone, vec(0, -9), {mask: 1}).onFloor, false);
  assert.equal(world.testMove(lone, vec(0, -9), {up: vec(0, -1)}).onCeiling, true);
  const landing = world.moveAndSlide(lone, vec(0, -9));
  assert.deepEqual([landing.onFloor, landing.floor.body, landing.hits.length], [true, floor, 1]);
  assertNear(landing.position.y, 1);
  world.setPosition(floor, vec(2, 0));
  assertNear(world.testMove(lone, vec(0, 0), {previousFloor: landing.floor}).position.x, 12);
  assertNear(world.moveEach([lone], [1], [0], {}, [landing])[0].position.x, 13);
  assertNear(world.moveEach([lone], [1], [0])[0].position.x, 14);
});

test('casts and queries', () => {
  const {world, floor, ball, a, b, lone} = makeRoom();
  const bodies = (/** @type {{body: bigint}[]} */ hits) => hits.map((hit) => hit.body);
  const [from, to] = [vec(-5, 5), vec(15, 5)];
  assert.deepEqual([...world.queryPoint(vec(0.75, 5))], [a, b]);
  assert.deepEqual([...world.queryBox({minX: 5, minY: -1, maxX: 20, maxY: 9}, 2)], [floor]);
  assert.deepEqual([...world.queryShape(circle(4.5, vec(10, 1)), {mask: 1})], [lone]);
  assertNear(world.castRay(from, to)?.t, 0.2);
  assert.equal(world.castRay(from, to, {ignore: a, alsoIgnore: [b]})?.body, lone);
  assert.equal(world.castRay(from, to, {mask: 2}), null);
  assert.deepEqual(bodies(world.castRayAll(to, from)), [lone, b, a]);
  assertNear(world.castShape(ball, {position: from}, vec(10, 0))?.t, 0.3);
  assert.deepEqual(bodies(world.castShapeAll(ball, {position: from}, vec(10, 0))), [a, b]);
  assert.deepEqual(world.nearest(to), {body: lone, distance: 4, point: vec(11, 5)});
  assert.equal(world.nearest(to, 3), null);
  assert.deepEqual([world.touching(a, b), world.touching(a, lone)], [true, false]);
  assert.deepEqual(world.distance(a, lone), {distance: 8, onA: vec(1, 5), onB: vec(9, 5)});
});

test('queries in batches agree with single ones', () => {
  const {world, a, b, lone} = makeRoom();
  const rays = {fromX: [-5, 20], fromY: [5.5, 9], toX: [15, 30], toY: [5.5, 9]};
  const hits = world.castRays(rays);
  const [point, normal] = [vec(hits.x[0], hits.y[0]), vec(hits.normalX[0], hits.normalY[0])];
  assert.deepEqual(world.castRay(vec(-5, 5.5), vec(15, 5.5)), {body: a, t: hits.t[0], point, normal});
  assert.deepEqual([...hits.body, hits.t[1]], [a, 0n, Infinity]);
  assert.deepEqual([...world.raysBlocked(rays)], [1, 0]);
  const matches = world.queryCircles({x: [10, 1], y: [5, 5], radius: [1, 1]});
  assert.deepEqual([...matches.query, ...matches.body], [0, 1, 1, lone, a, b]);
  const {body, distance, x, y} = world.nearestEach([15, 0], [5, 90], 10);
  assert.deepEqual([...body, ...distance, x[0], y[0]], [lone, 0n, 4, Infinity, 11, 5]);
});

test('a snapshot goes back, also by way of its bytes', () => {
  const {world, a} = makeRoom();
  const snapshot = world.snapshot();
  world.removeBody(a);
  world.restore(snapshot);
  assert.equal(world.contains(a), true);
  const other = new World();
  other.restore(Snapshot.fromBytes(snapshot.bytes().buffer));
  assert.deepEqual(other.body(a), world.body(a));
  assertRefused(() => Snapshot.fromBytes(snapshot.bytes().subarray(0, 40)), /snapshot/);
  snapshot.free();
  assertRefused(() => world.restore(snapshot), /snapshot has been freed/);
});

test('bad input is refused by name, and changes nothing', () => {
  const {world, ball, balls, a, b} = makeRoom();
  world.removeBody(b);
  const before = world.snapshot().bytes();
  assertRefused(() => world.body(b), /stale|removed/);
  assertRefused(() => world.body(wrong(1)), /^id is 1, but it must be .* bigint/);
  assertRefused(() => world.addShape(circle(-1)), /radius is -1/);
  assertRefused(() => world.addShape(wrong({radius: 1})), /^shape is an object, but/);
  assertRefused(() => world.addShape(polygon(wrong([[0, 0]]))), /^vertices\[0\] is an array/);
  assertRefused(() => world.addBody(ball, wrong({is_static: true})), /has no field is_static/);
  assertRefused(() => world.addBodies(ball, [{}, {layer: 0.5}]), /^bodies\[1\]\.layer is 0\.5/);
  assertRefused(() => world.setPosition(a, wrong({x: '1', y: 2})), /^position\.x is "1"/);
  assertRefused(() => world.setPosition(a, vec(NaN, 0)), /nan/i);
  assertRefused(() => world.setPositions([a], [1, 2], [3]), /^xs has 2 items, but it must have 1/);
  assertRefused(() => world.setPositions(balls, [1, 2, 3], [1, 2, 3]), /stale|removed/);
  assertRefused(() => world.removeBodies(wrong([1])), /^ids\[0\] is 1/);
  assertRefused(() => world.getPositions([a], wrong([0]), wrong([0])), /^xs is an array/);
  assertRefused(() => world.step(wrong(undefined)), /^dt is undefined/);
  assertRefused(() => world.restore(wrong(before)), /must be a Snapshot/);
  assertRefused(() => new World({substeps: 0}), /substeps/);
  assertRefused(() => new World({method: wrong('octree')}), /one of auto, naive/);
  assert.deepEqual(world.snapshot().bytes(), before);
  world.free();
  world.free();
  assertRefused(() => world.step(1), /world has been freed/);
});
