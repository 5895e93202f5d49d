// The structs of graze.h. A test compares every size and offset with the header's.

import {c} from './instance.js';
import {array, bool, enumeration, f32, f64, id, settings, struct, u32, u64} from './layout.js';

const method = enumeration('auto', 'naive', 'grid', 'sweep', 'quadtree');

export const parallelFor = struct({run: u32, context: u32, threadCount: u32});
export const options = settings((address) => c.graze_default_options(address), {
  method,
  isa: u32,
  threads: u32,
  cellSize: f32,
  substeps: u32,
  maxPairs: u32,
  parallelFor,
});
export const stats = struct({
  method,
  cellSize: f32,
  tests: u64,
  candidates: u64,
  bytes: u32,
  placeSeconds: f64,
  broadSeconds: f64,
  narrowSeconds: f64,
  contactSeconds: f64,
  responseSeconds: f64,
});

export const vec2 = struct({x: f32, y: f32});
export const box = struct({minX: f32, minY: f32, maxX: f32, maxY: f32});
export const transform = settings((address) => c.graze_default_transform(address), {
  position: vec2,
  angle: f32,
  scale: vec2,
});
export const shape = struct({
  kind: enumeration('point', 'circle', 'box', 'capsule', 'chain', 'polygon'),
  radius: f32,
  a: vec2,
  b: vec2,
  vertices: u32,
  vertexCount: u32,
  pathSizes: u32,
  pathCount: u32,
  partSizes: u32,
  partCount: u32,
});
export const body = settings((address) => c.graze_default_body(address), {
  position: vec2,
  angle: f32,
  scale: vec2,
  velocity: vec2,
  mass: f32,
  restitution: f32,
  layer: u32,
  mask: u32,
  isStatic: bool,
  enabled: bool,
  isSensor: bool,
  isKinematic: bool,
  oneWay: vec2,
  user: u64,
  raisesEvents: bool,
});

export const pair = struct({a: u32, b: u32});
export const bodyPair = struct({a: id, b: id});
export const contact = struct({a: id, b: id, point: vec2, normal: vec2, depth: f32});
export const impact = struct({a: id, b: id, t: f32});
export const hit = struct({a: id, b: id, t: f32, point: vec2, normal: vec2, speed: f32});
export const eventCounts = struct({began: u32, ended: u32, overflowed: bool});

export const floor = struct({body: id, normal: vec2, bodyPosition: vec2, bodyAngle: f32});
export const moveOptions = settings((address) => c.graze_default_move_options(address), {
  up: vec2,
  maxSlope: f32,
  snap: f32,
  maxLift: f32,
  stepHeight: f32,
  previousFloor: floor,
  mask: u32,
  hasMask: bool,
  dropThrough: bool,
});
export const moveHit = struct({body: id, normal: vec2, position: vec2});
export const move = struct({
  position: vec2,
  onFloor: bool,
  onWall: bool,
  onCeiling: bool,
  floor,
  hits: array(moveHit, 6),
  hitCount: u32,
  crushed: bool,
});

export const filter = settings((address) => c.graze_default_filter(address), {
  mask: u32,
  ignore: id,
  sensors: bool,
  passOneWays: bool,
  alsoIgnore: u32,
  alsoIgnoreCount: u32,
});
export const castHit = struct({body: id, t: f32, point: vec2, normal: vec2});
export const nearest = struct({body: id, distance: f32, point: vec2});
export const distance = struct({distance: f32, onA: vec2, onB: vec2});
export const match = struct({query: u32, body: id});

// Batches: the address of each column, and then their length.
export const rays = struct({fromX: u32, fromY: u32, toX: u32, toY: u32, count: u32});
export const circles = struct({x: u32, y: u32, radius: u32, count: u32});
export const movingCircles = struct({x: u32, y: u32, radius: u32, dx: u32, dy: u32, count: u32});
export const capsules = struct({ax: u32, ay: u32, bx: u32, by: u32, radius: u32, count: u32});
export const boxes = struct({
  minX: u32,
  minY: u32,
  maxX: u32,
  maxY: u32,
  layer: u32,
  mask: u32,
  count: u32,
});
export const polygons = struct({x: u32, y: u32, vertexCount: u32, offsets: u32, count: u32});
