// The batch kernels. Item i of `first` meets item i of `second`, and gives item i of the result.

import {GrazeError, c, check, reserve, scoped} from './instance.js';
import {put, u32} from './layout.js';
import {putShape, withGeometry} from './shapes.js';
import * as structs from './structs.js';
import {copyOut, lengthOf, putArray, putBatch, putFloats} from './transfer.js';

/** @import {Boxes, Capsules, Circles, Floats, MovingCircles, Polygon, Polygons} from './types.js' */

const defaultOptions = 0;

/**
 * @template {Uint8ArrayConstructor | Float32ArrayConstructor} Type
 * @param {(first: number, second: number, options: number, out: number) => number} kernel
 * @param {Type} Type
 * @param {Parameters<typeof putBatch>[0] & {offsets: Record<string, number>}} layout
 * @param {unknown} first
 * @param {unknown} second
 */
function run(kernel, Type, layout, first, second, putSide = putBatch) {
  return scoped(() => {
    const a = putSide(layout, first, 'first');
    const b = putSide(layout, second, 'second');
    const count = u32.read(a + layout.offsets.count);
    const out = reserve(count * Type.BYTES_PER_ELEMENT);
    check(kernel(a, b, defaultOptions, out));
    return copyOut(Type, out, count);
  });
}

/** @type {typeof putBatch} */
function putPolygons(_, polygons, name) {
  const vertexCount = lengthOf(polygons?.x, `${name}.x`);
  const count = lengthOf(polygons.offsets, `${name}.offsets`) - 1;
  if (count < 0) throw new GrazeError(`${name}.offsets is empty, but it must start with 0`);
  const x = putFloats(polygons.x, `${name}.x`);
  const y = putFloats(polygons.y, `${name}.y`, vertexCount);
  const offsets = putArray(Uint32Array, polygons.offsets, `${name}.offsets`);
  return put(structs.polygons, {x, y, vertexCount, offsets, count}, name);
}

/** @type {(first: Circles, second: Circles) => Uint8Array} */
export const circlesOverlap = (first, second) =>
  run((...call) => c.graze_circles_overlap(...call), Uint8Array, structs.circles, first, second);

/** @type {(first: Boxes, second: Boxes) => Uint8Array} */
export const boxesOverlap = (first, second) =>
  run((...call) => c.graze_boxes_overlap(...call), Uint8Array, structs.boxes, first, second);

/** @type {(first: Capsules, second: Capsules) => Uint8Array} */
export const capsulesOverlap = (first, second) =>
  run((...call) => c.graze_capsules_overlap(...call), Uint8Array, structs.capsules, first, second);

/** @type {(first: Polygons, second: Polygons) => Uint8Array} */
export const polygonsOverlap = (first, second) =>
  run(
    (...call) => c.graze_polygons_overlap(...call),
    Uint8Array,
    structs.polygons,
    first,
    second,
    putPolygons,
  );

/**
 * The times of first contact, from 0 to 1, or infinity for a miss.
 * @type {(first: MovingCircles, second: MovingCircles) => Float32Array}
 */
export const sweepCircles = (first, second) =>
  run(
    (...call) => c.graze_sweep_circles(...call),
    Float32Array,
    structs.movingCircles,
    first,
    second,
  );

/**
 * 1 for each point that is in the polygon or on its edge. The polygon is copied for each call.
 * @param {Polygon} polygon
 * @param {Floats} xs
 * @param {Floats} ys
 * @returns {Uint8Array}
 */
export function pointsInPolygon(polygon, xs, ys) {
  return scoped(() => {
    const points = [putFloats(xs, 'xs'), putFloats(ys, 'ys', xs.length), xs.length];
    const out = reserve(xs.length);
    withGeometry(
      (geometry) => c.graze_geometry_create(putShape(polygon), geometry),
      (geometry) => check(c.graze_points_in_polygon(geometry, ...points, defaultOptions, out)),
    );
    return copyOut(Uint8Array, out, xs.length);
  });
}
