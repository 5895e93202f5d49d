import {Handle} from './handle.js';
import {c, check, heap, reserve, scoped} from './instance.js';
import {array, bool, flag, id, number, put, refuse, u32, word} from './layout.js';
import {putShape, readShape, withGeometry} from './shapes.js';
import {addressOf, takeSnapshot} from './snapshot.js';
import * as structs from './structs.js';
import {
  Lists,
  columnsOf,
  copyOut,
  lengthOf,
  putBatch,
  putFloats,
  putIds,
  take,
  tooSmall,
} from './transfer.js';

/**
 * @import {Snapshot} from './snapshot.js'
 * @import {Body, BodyId, BodyIds, BodyPair, Box, CastHit, Circles, Contact, Distance, Events, Filter,
 *   Floats, Hit, Impact, Move, MoveOptions, Nearest, Options, Rays, Shape, ShapeId, Stats, Transform,
 *   Vec2} from './types.js'
 */

const everyLayer = 0xffffffff;

/**
 * The index of an id: a small number that no other body of the world has, for the game's own arrays.
 * @param {BodyId} body
 */
export const indexOf = (body) => Number(BigInt.asUintN(32, body));

const putId = (/** @type {bigint} */ value, name = 'id') => put(id, value, name);

/** @type {(value: Vec2, name: string) => number} */
const putVec2 = (value, name) => put(structs.vec2, value, name);

/** @type {(ids: BodyIds, xs: Floats, ys: Floats) => number[]} */
const putVectors = (ids, xs, ys) => [
  putIds(ids, 'ids'),
  putFloats(xs, 'xs', ids.length),
  putFloats(ys, 'ys', ids.length),
  ids.length,
];

/** @param {Filter | undefined} filter */
function putFilter(filter) {
  if (filter === undefined) return 0;
  if (filter?.alsoIgnore === undefined) return put(structs.filter, filter, 'filter');
  const alsoIgnore = putIds(filter.alsoIgnore, 'filter.alsoIgnore');
  const alsoIgnoreCount = filter.alsoIgnore.length;
  return put(structs.filter, {...filter, alsoIgnore, alsoIgnoreCount}, 'filter');
}

/** @param {MoveOptions} options */
function putMoveOptions(options) {
  const address = put(structs.moveOptions, options, 'options');
  structs.moveOptions.change(address, {hasMask: options.mask !== undefined}, 'options');
  return address;
}

/** @type {(id: BodyId, motion: Vec2, options: MoveOptions) => number[]} */
const putMove = (body, motion, options) => [
  putId(body),
  putVec2(motion, 'motion'),
  putMoveOptions(options),
];

/** @type {(fields: ReturnType<typeof structs.move.read>) => Move} */
const asMove = ({hitCount, hits, ...move}) => ({...move, hits: hits.slice(0, hitCount)});

/** @type {(from: Vec2, to: Vec2, filter?: Filter) => number[]} */
const putRay = (from, to, filter) => [putVec2(from, 'from'), putVec2(to, 'to'), putFilter(filter)];

/** @type {(shape: ShapeId, transform: Transform, motion: Vec2, filter?: Filter) => number[]} */
const putCast = (shape, transform, motion, filter) => [
  putId(shape, 'shape'),
  put(structs.transform, transform, 'transform'),
  putVec2(motion, 'motion'),
  putFilter(filter),
];

/** @type {<T extends {body: BodyId}>(found: T) => T | null} */
const orNull = (found) => (found.body === 0n ? null : found);

/**
 * Owns shapes and bodies, and runs the whole frame. A call that throws leaves them as they were.
 * What a call returns is the caller's to keep.
 */
export class World {
  #handle;
  #lists = new Lists();

  /** @param {Options} [options] */
  constructor(options = {}) {
    const address = scoped(() =>
      take(u32, (out) => c.graze_world_create(put(structs.options, options, 'options'), out)),
    );
    this.#handle = new Handle('world', address, c.graze_world_destroy);
  }

  /** Gives its memory back now, and not when the garbage collector gets to it. */
  free() {
    this.#handle.free();
  }

  /** @param {(world: number) => number} call */
  #do(call) {
    scoped(() => check(call(this.#handle.address)));
  }

  /**
   * @template T
   * @param {import('./layout.js').Layout<T>} layout
   * @param {(world: number, out: number) => number} call
   */
  #get(layout, call) {
    return scoped(() => take(layout, (out) => call(this.#handle.address, out)));
  }

  /**
   * @template T
   * @param {import('./layout.js').Layout<T>} layout
   * @param {(world: number, list: number[]) => number} call
   */
  #list(layout, call) {
    return scoped(() => this.#lists.records(layout, (...list) => call(this.#handle.address, list)));
  }

  /**
   * @param {(world: number, list: number[]) => number} call
   * @returns {BigUint64Array}
   */
  #ids(call) {
    const world = this.#handle.address;
    return scoped(() => this.#lists.numbers(BigUint64Array, 1, (...list) => call(world, list)));
  }

  /** Removes all shapes and bodies, and forgets their events. Every id is stale. */
  clear() {
    this.#do((world) => c.graze_world_clear(world));
  }

  /** @returns {Stats} */
  stats() {
    return this.#get(structs.stats, (world, out) => c.graze_world_stats(world, out));
  }

  // Shapes

  /**
   * Copies a shape, for any number of bodies to share.
   * @param {Shape} shape
   * @returns {ShapeId}
   */
  addShape(shape) {
    return this.#get(id, (world, out) => c.graze_world_add_shape(world, putShape(shape), out));
  }

  /**
   * The id is stale at once. Bodies that have the shape keep it.
   * @param {ShapeId} shape
   */
  removeShape(shape) {
    this.#do((world) => c.graze_world_remove_shape(world, putId(shape)));
  }

  /** @param {ShapeId} shape */
  containsShape(shape) {
    return this.#get(bool, (world, out) => c.graze_world_contains_shape(world, putId(shape), out));
  }

  /** @param {ShapeId} shape */
  geometry(shape) {
    const world = this.#handle.address;
    return scoped(() =>
      withGeometry((out) => c.graze_world_geometry(world, putId(shape), out), readShape),
    );
  }

  /**
   * The body's shape as it was added, even after `removeShape`.
   * @param {BodyId} body
   */
  geometryOf(body) {
    const world = this.#handle.address;
    return scoped(() =>
      withGeometry((out) => c.graze_world_geometry_of(world, putId(body), out), readShape),
    );
  }

  // Bodies

  /**
   * @param {ShapeId} shape
   * @param {Partial<Body>} [fields]
   * @returns {BodyId}
   */
  addBody(shape, fields = {}) {
    return this.#get(id, (world, out) =>
      c.graze_world_add_body(world, putId(shape, 'shape'), put(structs.body, fields, 'body'), out),
    );
  }

  /**
   * Its children are removed with it.
   * @param {BodyId} body
   */
  removeBody(body) {
    this.#do((world) => c.graze_world_remove_body(world, putId(body)));
  }

  /** @param {BodyId} body */
  contains(body) {
    return this.#get(bool, (world, out) => c.graze_world_contains(world, putId(body), out));
  }

  bodyCount() {
    return this.#get(u32, (world, out) => c.graze_world_body_count(world, out));
  }

  /** In order of index. */
  bodyIds() {
    return this.#ids((world, list) => c.graze_world_get_body_ids(world, ...list));
  }

  /**
   * @param {BodyId} body
   * @returns {Body}
   */
  body(body) {
    return this.#get(structs.body, (world, out) => c.graze_world_get_body(world, putId(body), out));
  }

  /**
   * @param {BodyId} body
   * @returns {ShapeId}
   */
  shape(body) {
    return this.#get(id, (world, out) => c.graze_world_get_shape(world, putId(body), out));
  }

  /**
   * Changes the fields that are given, and keeps the rest.
   * @param {BodyId} body
   * @param {Partial<Body>} fields
   */
  setBody(body, fields) {
    this.#do((world) => {
      const address = reserve(structs.body.size);
      check(c.graze_world_get_body(world, putId(body), address));
      structs.body.change(address, fields, 'body');
      return c.graze_world_set_body(world, putId(body), address);
    });
  }

  /**
   * @param {BodyId} body
   * @param {ShapeId} shape
   */
  setShape(body, shape) {
    this.#do((world) => c.graze_world_set_shape(world, putId(body), putId(shape, 'shape')));
  }

  /**
   * @param {BodyId} body
   * @param {Vec2} position
   */
  setPosition(body, position) {
    this.#do((world) =>
      c.graze_world_set_position(world, putId(body), putVec2(position, 'position')),
    );
  }

  /**
   * @param {BodyId} body
   * @param {number} degrees
   */
  setAngle(body, degrees) {
    this.#do((world) => c.graze_world_set_angle(world, putId(body), number(degrees, 'degrees')));
  }

  /**
   * @param {BodyId} body
   * @param {Vec2} velocity
   */
  setVelocity(body, velocity) {
    this.#do((world) =>
      c.graze_world_set_velocity(world, putId(body), putVec2(velocity, 'velocity')),
    );
  }

  /**
   * @param {BodyId | BodyIds} bodies
   * @param {boolean} enabled
   */
  setEnabled(bodies, enabled) {
    const ids = typeof bodies === 'bigint' ? [bodies] : bodies;
    const state = flag(enabled, 'enabled');
    this.#do((world) =>
      c.graze_world_set_enabled_each(world, putIds(ids, 'ids'), ids.length, state),
    );
  }

  /**
   * Makes `child` follow `parent`, at an offset in the parent's own coordinates.
   * @param {BodyId} child
   * @param {BodyId} parent
   * @param {Transform} [offset]
   */
  attach(child, parent, offset = {}) {
    this.#do((world) => {
      const pose = put(structs.transform, offset, 'offset');
      return c.graze_world_attach(world, putId(child, 'child'), putId(parent, 'parent'), pose);
    });
  }

  /** @param {BodyId} child */
  detach(child) {
    this.#do((world) => c.graze_world_detach(world, putId(child)));
  }

  /**
   * @param {BodyId} child
   * @returns {BodyId | null}
   */
  parent(child) {
    return this.#get(id, (world, out) => c.graze_world_parent(world, putId(child), out)) || null;
  }

  /**
   * Bodies that lie wholly outside the region pair with nothing. `null` lifts the limit.
   * @param {Box | null} region
   */
  setActiveRegion(region) {
    this.#do((world) =>
      region === null
        ? c.graze_world_clear_active_region(world)
        : c.graze_world_set_active_region(world, put(structs.box, region, 'region')),
    );
  }

  // Many bodies at once

  /**
   * @param {ShapeId | ArrayLike<ShapeId>} shapes One for all of the bodies, or one for each.
   * @param {Partial<Body>[]} bodies
   * @returns {BigUint64Array}
   */
  addBodies(shapes, bodies) {
    return scoped(() => {
      const count = lengthOf(bodies, 'bodies');
      const each = typeof shapes === 'bigint' ? new BigUint64Array(count).fill(shapes) : shapes;
      lengthOf(each, 'shapes', count);
      const call = [putIds(each, 'shapes'), put(array(structs.body, count), bodies, 'bodies')];
      const ids = reserve(count * id.size);
      check(c.graze_world_add_bodies(this.#handle.address, ...call, count, ids));
      return copyOut(BigUint64Array, ids, count);
    });
  }

  /** @param {BodyIds} ids */
  removeBodies(ids) {
    this.#do((world) => c.graze_world_remove_bodies(world, putIds(ids, 'ids'), ids.length));
  }

  /**
   * @param {BodyIds} ids
   * @param {Floats} xs
   * @param {Floats} ys
   */
  setPositions(ids, xs, ys) {
    this.#do((world) => c.graze_world_set_positions(world, ...putVectors(ids, xs, ys)));
  }

  /**
   * @param {BodyIds} ids
   * @param {Floats} xs
   * @param {Floats} ys
   */
  setVelocities(ids, xs, ys) {
    this.#do((world) => c.graze_world_set_velocities(world, ...putVectors(ids, xs, ys)));
  }

  /**
   * @param {BodyIds} ids
   * @param {Floats} degrees
   */
  setAngles(ids, degrees) {
    this.#do((world) => {
      const call = [putIds(ids, 'ids'), putFloats(degrees, 'degrees', ids.length), ids.length];
      return c.graze_world_set_angles(world, ...call);
    });
  }

  /**
   * Writes into the caller's arrays, so that a frame need allocate nothing.
   * @param {BodyIds} ids
   * @param {Float32Array | Float64Array} xs
   * @param {Float32Array | Float64Array} ys
   */
  getPositions(ids, xs, ys) {
    this.#getVectors(ids, xs, ys, (...call) => c.graze_world_get_positions(...call));
  }

  /**
   * @param {BodyIds} ids
   * @param {Float32Array | Float64Array} xs
   * @param {Float32Array | Float64Array} ys
   */
  getVelocities(ids, xs, ys) {
    this.#getVectors(ids, xs, ys, (...call) => c.graze_world_get_velocities(...call));
  }

  /**
   * @param {BodyIds} ids
   * @param {Float32Array | Float64Array} xs
   * @param {Float32Array | Float64Array} ys
   * @param {(...values: number[]) => number} call
   */
  #getVectors(ids, xs, ys, call) {
    scoped(() => {
      const count = lengthOf(ids, 'ids');
      const [x, y] = Object.entries({xs, ys}).map(([name, out]) => {
        if (!ArrayBuffer.isView(out)) refuse(name, out, 'a Float32Array or a Float64Array');
        return reserve(4 * lengthOf(out, name, count));
      });
      check(call(this.#handle.address, putIds(ids, 'ids'), count, x, y));
      xs.set(new Float32Array(heap.buffer, x, count));
      ys.set(new Float32Array(heap.buffer, y, count));
    });
  }

  // Pairs, events and steps

  /**
   * Every pair of bodies that touch. Unless they are sorted, they are in no promised order.
   * @returns {BodyPair[]}
   */
  collide({sorted = false} = {}) {
    return this.#list(structs.bodyPair, (world, list) =>
      c.graze_world_collide(world, flag(sorted, 'sorted'), ...list),
    );
  }

  /**
   * The same pairs, much more quickly.
   * @returns {Uint32Array} The two bodies' indices for each pair, the lower first.
   */
  collideIndices({sorted = false} = {}) {
    return scoped(() =>
      this.#lists.numbers(Uint32Array, 2, (...list) =>
        c.graze_world_collide_indices(this.#handle.address, flag(sorted, 'sorted'), ...list),
      ),
    );
  }

  /**
   * The same pairs, sorted, with where and how deeply they touch.
   * @returns {Contact[]}
   */
  contacts() {
    return this.#list(structs.contact, (world, list) => c.graze_world_contacts(world, ...list));
  }

  /**
   * The pairs that began and ended touching since this was last called.
   * @returns {Events}
   */
  events() {
    return scoped(() => {
      const countsAt = reserve(structs.eventCounts.size);
      for (let room = 256; ; ) {
        const [began, ended] = [0, 1].map(() => reserve(room * structs.bodyPair.size));
        const status = c.graze_world_events(this.#handle.address, began, room, ended, room, countsAt);
        const counts = structs.eventCounts.read(countsAt);
        room = Math.max(counts.began, counts.ended);
        if (status === tooSmall) continue;
        check(status);
        return {
          began: array(structs.bodyPair, counts.began).read(began),
          ended: array(structs.bodyPair, counts.ended).read(ended),
          overflowed: counts.overflowed,
        };
      }
    });
  }

  /**
   * The pairs that would touch if every body moved by `velocity * dt`. Nothing moves.
   * @param {number} dt
   * @returns {Impact[]}
   */
  sweep(dt) {
    return this.#list(structs.impact, (world, list) =>
      c.graze_world_sweep(world, number(dt, 'dt'), ...list),
    );
  }

  /**
   * Pushes apart the bodies that overlap, moves all of them for `dt`, and bounces those that meet.
   * @param {number} dt
   */
  step(dt) {
    this.#do((world) => c.graze_world_step(world, number(dt, 'dt')));
  }

  /**
   * The last step's impacts and entries into sensors, in order of t.
   * @returns {Hit[]}
   */
  hits() {
    return this.#list(structs.hit, (world, list) => c.graze_world_hits(world, ...list));
  }

  // The mover

  /**
   * Moves one body by `motion`, and slides it along whatever is solid to it.
   * @param {BodyId} body
   * @param {Vec2} motion
   * @param {MoveOptions} [options]
   */
  moveAndSlide(body, motion, options = {}) {
    return asMove(
      this.#get(structs.move, (world, out) =>
        c.graze_world_move_and_slide(world, ...putMove(body, motion, options), out),
      ),
    );
  }

  /**
   * What `moveAndSlide` would return. Nothing moves.
   * @param {BodyId} body
   * @param {Vec2} motion
   * @param {MoveOptions} [options]
   */
  testMove(body, motion, options = {}) {
    return asMove(
      this.#get(structs.move, (world, out) =>
        c.graze_world_test_move(world, ...putMove(body, motion, options), out),
      ),
    );
  }

  /**
   * Moves many bodies that are not solid to each other.
   * @param {BodyIds} ids
   * @param {Floats} xs
   * @param {Floats} ys
   * @param {MoveOptions} [options]
   * @param {Move[]} [previous] What the last call gave for these bodies, so that they ride platforms.
   */
  moveEach(ids, xs, ys, options = {}, previous = undefined) {
    return scoped(() => {
      const call = [...putVectors(ids, xs, ys), putMoveOptions(options)];
      const moves = array(structs.move, ids.length);
      const address = reserve(moves.size);
      new Uint8Array(heap.buffer, address, moves.size).fill(0);
      if (previous !== undefined) lengthOf(previous, 'previous', ids.length);
      previous?.forEach((move, i) => {
        const floorAt = address + i * structs.move.size + structs.move.offsets.floor;
        structs.floor.write(floorAt, move?.floor, `previous[${i}].floor`);
      });
      check(c.graze_world_move_each(this.#handle.address, ...call, address));
      return moves.read(address).map(asMove);
    });
  }

  // Casts and queries

  /**
   * The bodies with a layer in `mask` that touch a point, sensors too, in order of index.
   * @param {Vec2} point
   */
  queryPoint(point, mask = everyLayer) {
    return this.#ids((world, list) =>
      c.graze_world_query_point(world, putVec2(point, 'point'), word(mask, 'mask'), ...list),
    );
  }

  /**
   * The same for a box.
   * @param {Box} box
   */
  queryBox(box, mask = everyLayer) {
    return this.#ids((world, list) =>
      c.graze_world_query_box(world, put(structs.box, box, 'box'), word(mask, 'mask'), ...list),
    );
  }

  /**
   * The bodies that touch a shape in the world's coordinates, in order of index.
   * @param {Shape} shape
   * @param {Filter} [filter]
   */
  queryShape(shape, filter) {
    return this.#ids((world, list) =>
      c.graze_world_query_shape(world, putShape(shape), putFilter(filter), ...list),
    );
  }

  /**
   * The first body that a ray touches.
   * @param {Vec2} from
   * @param {Vec2} to
   * @param {Filter} [filter]
   * @returns {CastHit | null}
   */
  castRay(from, to, filter) {
    return orNull(
      this.#get(structs.castHit, (world, out) =>
        c.graze_world_cast_ray(world, ...putRay(from, to, filter), out),
      ),
    );
  }

  /**
   * Where a ray first touches each body, in order of t.
   * @param {Vec2} from
   * @param {Vec2} to
   * @param {Filter} [filter]
   * @returns {CastHit[]}
   */
  castRayAll(from, to, filter) {
    return this.#list(structs.castHit, (world, list) =>
      c.graze_world_cast_ray_all(world, ...putRay(from, to, filter), ...list),
    );
  }

  /**
   * The first body that a shape touches as it moves, without turning.
   * @param {ShapeId} shape
   * @param {Transform} transform
   * @param {Vec2} motion
   * @param {Filter} [filter]
   * @returns {CastHit | null}
   */
  castShape(shape, transform, motion, filter) {
    return orNull(
      this.#get(structs.castHit, (world, out) =>
        c.graze_world_cast_shape(world, ...putCast(shape, transform, motion, filter), out),
      ),
    );
  }

  /**
   * Where a moving shape first touches each body, in order of t.
   * @param {ShapeId} shape
   * @param {Transform} transform
   * @param {Vec2} motion
   * @param {Filter} [filter]
   * @returns {CastHit[]}
   */
  castShapeAll(shape, transform, motion, filter) {
    return this.#list(structs.castHit, (world, list) =>
      c.graze_world_cast_shape_all(world, ...putCast(shape, transform, motion, filter), ...list),
    );
  }

  /**
   * The body whose shape is nearest, if it is within `maxDistance`.
   * @param {Vec2} point
   * @param {number} [maxDistance]
   * @param {Filter} [filter]
   * @returns {Nearest | null}
   */
  nearest(point, maxDistance = Infinity, filter = undefined) {
    const reach = number(maxDistance, 'maxDistance');
    return orNull(
      this.#get(structs.nearest, (world, out) =>
        c.graze_world_nearest(world, putVec2(point, 'point'), reach, putFilter(filter), out),
      ),
    );
  }

  /**
   * Whether two bodies are enabled and their shapes touch, whatever their layers.
   * @param {BodyId} a
   * @param {BodyId} b
   */
  touching(a, b) {
    return this.#get(bool, (world, out) =>
      c.graze_world_touching(world, putId(a, 'a'), putId(b, 'b'), out),
    );
  }

  /**
   * The gap between two bodies' shapes, which is 0 if they touch.
   * @param {BodyId} a
   * @param {BodyId} b
   * @returns {Distance}
   */
  distance(a, b) {
    return this.#get(structs.distance, (world, out) =>
      c.graze_world_distance(world, putId(a, 'a'), putId(b, 'b'), out),
    );
  }

  // Queries in batches. They return a column for each field.

  /**
   * The first hit of each ray. For a miss, `body` is `0n` and `t` is infinity.
   * @param {Rays} rays
   * @param {Filter} [filter]
   */
  castRays(rays, filter) {
    return scoped(() => {
      const call = [putBatch(structs.rays, rays, 'rays'), putFilter(filter)];
      const out = reserve(rays.fromX.length * structs.castHit.size);
      check(c.graze_world_cast_rays(this.#handle.address, ...call, out));
      const hits = columnsOf(structs.castHit, out, rays.fromX.length);
      return {
        body: hits.ids('body'),
        t: hits.floats('t'),
        x: hits.floats('point'),
        y: hits.ys('point'),
        normalX: hits.floats('normal'),
        normalY: hits.ys('normal'),
      };
    });
  }

  /**
   * 1 for a ray that touches any body, and 0 for one that is clear.
   * @param {Rays} rays
   * @param {Filter} [filter]
   * @returns {Uint8Array}
   */
  raysBlocked(rays, filter) {
    return scoped(() => {
      const call = [putBatch(structs.rays, rays, 'rays'), putFilter(filter)];
      const out = reserve(rays.fromX.length);
      check(c.graze_world_rays_blocked(this.#handle.address, ...call, out));
      return copyOut(Uint8Array, out, rays.fromX.length);
    });
  }

  /**
   * The bodies that touch each circle. `query` is the circle's index, by which they are sorted.
   * @param {Circles} circles
   * @param {Filter} [filter]
   */
  queryCircles(circles, filter) {
    return scoped(() => {
      const call = [putBatch(structs.circles, circles, 'circles'), putFilter(filter)];
      const {address, count} = this.#lists.fetch(structs.match.size, (...list) =>
        c.graze_world_query_circles(this.#handle.address, ...call, ...list),
      );
      const matches = columnsOf(structs.match, address, count);
      return {query: matches.words('query'), body: matches.ids('body')};
    });
  }

  /**
   * The body that is nearest to each point. If none is near enough, `body` is `0n`.
   * @param {Floats} xs
   * @param {Floats} ys
   * @param {number} [maxDistance]
   * @param {Filter} [filter]
   */
  nearestEach(xs, ys, maxDistance = Infinity, filter = undefined) {
    return scoped(() => {
      const points = [putFloats(xs, 'xs'), putFloats(ys, 'ys', xs.length), xs.length];
      const limits = [number(maxDistance, 'maxDistance'), putFilter(filter)];
      const out = reserve(xs.length * structs.nearest.size);
      check(c.graze_world_nearest_each(this.#handle.address, ...points, ...limits, out));
      const found = columnsOf(structs.nearest, out, xs.length);
      return {
        body: found.ids('body'),
        distance: found.floats('distance'),
        x: found.floats('point'),
        y: found.ys('point'),
      };
    });
  }

  // Snapshots

  /**
   * All that decides later answers. It shares what has not changed with the snapshot before it.
   * @returns {Snapshot}
   */
  snapshot() {
    return scoped(() => takeSnapshot((out) => c.graze_world_snapshot(this.#handle.address, out)));
  }

  /**
   * Goes back to a snapshot of this world or any other.
   * @param {Snapshot} snapshot
   */
  restore(snapshot) {
    this.#do((world) => c.graze_world_restore(world, addressOf(snapshot)));
  }
}
