// Shapes are plain objects. These functions make them, and pass them to and from the module.

import {c, scoped} from './instance.js';
import {array, put, refuse, u32} from './layout.js';
import * as structs from './structs.js';
import {lengthOf, putArray, take} from './transfer.js';

/** @import {Box, Polygon, Shape, Transform, Vec2} from './types.js' */

const origin = Object.freeze({x: 0, y: 0});

/** @type {(position?: Vec2) => Shape} */
export const point = (position = origin) => ({kind: 'point', position});

/** @type {(radius: number, centre?: Vec2) => Shape} */
export const circle = (radius, centre = origin) => ({kind: 'circle', radius, centre});

/** @type {(minX: number, minY: number, maxX: number, maxY: number) => Shape} */
export const box = (minX, minY, maxX, maxY) => ({kind: 'box', minX, minY, maxX, maxY});

/** @type {(a: Vec2, b: Vec2, radius: number) => Shape} */
export const capsule = (a, b, radius) => ({kind: 'capsule', a, b, radius});

/** @type {(path: Vec2[], radius?: number) => Shape} */
export const chain = (path, radius = 0) => ({kind: 'chain', paths: [path], radius});

/** @type {(shell: Vec2[], holes?: Vec2[][]) => Polygon} */
export const polygon = (shell, holes = []) => ({kind: 'polygon', parts: [[shell, ...holes]]});

/**
 * @param {Vec2[][]} paths
 * @param {string} name
 */
function putPaths(paths, name) {
  lengthOf(paths, name);
  const sizes = paths.map((path) => lengthOf(path, `a path of ${name}`));
  const vertices = paths.flat();
  return {
    vertices: put(array(structs.vec2, vertices.length), vertices, 'vertices'),
    vertexCount: vertices.length,
    pathSizes: putArray(Uint32Array, sizes, name),
    pathCount: sizes.length,
  };
}

/** @param {Shape} shape */
function fieldsOf(shape) {
  switch (shape?.kind) {
    case 'point':
      return {a: shape.position};
    case 'circle':
      return {a: shape.centre, radius: shape.radius};
    case 'box':
      return {a: {x: shape.minX, y: shape.minY}, b: {x: shape.maxX, y: shape.maxY}};
    case 'capsule':
      return {a: shape.a, b: shape.b, radius: shape.radius};
    case 'chain':
      return {...putPaths(shape.paths, 'shape.paths'), radius: shape.radius};
    case 'polygon': {
      const partCount = lengthOf(shape.parts, 'shape.parts');
      const sizes = shape.parts.map((part) => lengthOf(part, 'a part of shape.parts'));
      const partSizes = putArray(Uint32Array, sizes, 'shape.parts');
      return {...putPaths(shape.parts.flat(), 'shape.parts'), partSizes, partCount};
    }
    default:
      return refuse('shape', shape, 'a point, circle, box, capsule, chain or polygon');
  }
}

const noPaths = {vertices: 0, vertexCount: 0, pathSizes: 0, pathCount: 0};
const blank = {radius: 0, a: origin, b: origin, ...noPaths, partSizes: 0, partCount: 0};

/** @param {Shape} shape */
export function putShape(shape) {
  return put(structs.shape, {...blank, ...fieldsOf(shape), kind: shape.kind}, 'shape');
}

/**
 * Cuts a list into runs, whose sizes are in memory. With no sizes, it is one run.
 * @template T
 * @param {T[]} items
 * @param {number} sizes
 * @param {number} count
 */
function cut(items, sizes, count) {
  let end = 0;
  const runs = array(u32, count).read(sizes);
  return count === 0 ? [items] : runs.map((size) => items.slice(end, (end += size)));
}

/**
 * Makes a call that gives a new geometry, uses the geometry and destroys it.
 * @template T
 * @param {(geometry: number) => number} call
 * @param {(geometry: number) => T} use
 */
export function withGeometry(call, use) {
  const geometry = take(u32, call);
  try {
    return use(geometry);
  } finally {
    c.graze_geometry_destroy(geometry);
  }
}

/**
 * @param {number} geometry
 * @returns {Shape}
 */
export function readShape(geometry) {
  const fields = take(structs.shape, (shape) => c.graze_geometry_shape(geometry, shape));
  const {kind, a, b, radius} = fields;
  if (kind === 'point') return point(a);
  if (kind === 'circle') return circle(radius, a);
  if (kind === 'box') return box(a.x, a.y, b.x, b.y);
  if (kind === 'capsule') return capsule(a, b, radius);
  const vertices = array(structs.vec2, fields.vertexCount).read(fields.vertices);
  const paths = cut(vertices, fields.pathSizes, fields.pathCount);
  if (kind === 'chain') return {kind, paths, radius};
  return {kind, parts: cut(paths, fields.partSizes, fields.partCount)};
}

/**
 * @param {Shape} shape
 * @returns {Box}
 */
export function bounds(shape) {
  return scoped(() => take(structs.box, (out) => c.graze_shape_bounds(putShape(shape), out)));
}

/**
 * The shape with the very coordinates that a world tests.
 * @param {Shape} shape
 * @param {Transform} transform
 */
export function place(shape, transform) {
  return scoped(() => {
    const pose = put(structs.transform, transform, 'transform');
    return withGeometry((out) => c.graze_shape_place(putShape(shape), pose, out), readShape);
  });
}
