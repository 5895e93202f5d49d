// The plain data of the package. A field means what its namesake in the C++ headers does.

/** The low 32 bits are an index, which is reused under a new generation. `0n` names nothing. */
export type BodyId = bigint;
export type ShapeId = bigint;

/** A column of a batch. A Float32Array is the quickest to copy. */
export type Floats = ArrayLike<number>;
/** A BigUint64Array is the quickest to copy. */
export type BodyIds = ArrayLike<BodyId>;

export type Vec2 = {x: number; y: number};
export type Box = {minX: number; minY: number; maxX: number; maxY: number};

/** A shape is scaled, then rotated by degrees from +x toward +y, then moved. */
export type Transform = {position?: Vec2; angle?: number; scale?: Vec2};

/** Each part is a shell and then its holes. A ring does not repeat its first vertex. */
export type Polygon = {kind: 'polygon'; parts: Vec2[][][]};

export type Shape =
  | {kind: 'point'; position: Vec2}
  | {kind: 'circle'; radius: number; centre: Vec2}
  | ({kind: 'box'} & Box)
  | {kind: 'capsule'; a: Vec2; b: Vec2; radius: number}
  | {kind: 'chain'; paths: Vec2[][]; radius: number}
  | Polygon;

/** How to search for pairs. Every method finds the same ones. */
export type Method = 'auto' | 'naive' | 'grid' | 'sweep' | 'quadtree';

export interface Options {
  method?: Method;
  /** The height of the grid's rows, or 0 to choose it from the boxes. */
  cellSize?: number;
  /** How many parts a step is cut into, from 1 to 64. More make a crowd firmer. */
  substeps?: number;
  /** A search that finds more pairs of overlapping boxes than this throws. */
  maxPairs?: number;
}

/** What the latest search did. */
export interface Stats {
  method: Method;
  cellSize: number;
  tests: bigint;
  candidates: bigint;
  bytes: number;
  placeSeconds: number;
  broadSeconds: number;
  narrowSeconds: number;
  contactSeconds: number;
  responseSeconds: number;
}

export interface Body extends Required<Transform> {
  velocity: Vec2;
  mass: number;
  /** From 0 (no bounce) to 1 (elastic). */
  restitution: number;
  /** Two bodies pair only if `a.layer & b.mask` and `b.layer & a.mask` are both non-zero. */
  layer: number;
  mask: number;
  isStatic: boolean;
  enabled: boolean;
  isSensor: boolean;
  isKinematic: boolean;
  /** If it is not zero, the body is solid only to what comes from this side. */
  oneWay: Vec2;
  /** The game's own value. graze only keeps it. */
  user: bigint;
  raisesEvents: boolean;
}

/** `a` has the lower index. */
export type BodyPair = {a: BodyId; b: BodyId};
/** The normal points from a to b, and b must move `depth` along it for the shapes only to touch. */
export type Contact = BodyPair & {point: Vec2; normal: Vec2; depth: number};
/** `t` is the time of first contact, as a fraction of the sweep or the step. */
export type Impact = BodyPair & {t: number};
/** An impact during a step, or an entry into a sensor. */
export type Hit = Impact & {point: Vec2; normal: Vec2; speed: number};

export interface Events {
  began: BodyPair[];
  ended: BodyPair[];
  /** Events went unread for so long that the oldest passing touches were dropped. */
  overflowed: boolean;
}

/** What a body stands on. With no floor, `body` is `0n`. */
export type Floor = {body: BodyId; normal: Vec2; bodyPosition: Vec2; bodyAngle: number};

export interface MoveOptions {
  /** The direction that floors face. If it is zero, every surface is a wall. */
  up?: Vec2;
  /** The steepest floor or ceiling, in degrees. */
  maxSlope?: number;
  /** How far the body follows its floor down a slope or a step. */
  snap?: number;
  /** How far a rising one-way platform may have entered the body, and still lift it. */
  maxLift?: number;
  /** The highest step that the body walks up. */
  stepHeight?: number;
  /** The `floor` of the body's previous move, to ride on a moving platform. */
  previousFloor?: Floor;
  /** It takes the place of the body's own mask. */
  mask?: number;
  /** One-way bodies block nothing during this move. */
  dropThrough?: boolean;
}

export interface Move {
  position: Vec2;
  onFloor: boolean;
  onWall: boolean;
  onCeiling: boolean;
  floor: Floor;
  /** The first six surfaces that stopped or deflected the move, and where the body then was. */
  hits: {body: BodyId; normal: Vec2; position: Vec2}[];
  /** Something presses the body, and it has nowhere to go. */
  crushed: boolean;
}

/** Which of the enabled bodies a query may find. */
export interface Filter {
  /** A body is found only if its layer shares a bit with this. */
  mask?: number;
  /** A body to pass over, such as the one that shoots. */
  ignore?: BodyId;
  alsoIgnore?: BodyIds;
  sensors?: boolean;
  /** Whether a cast passes a one-way body as a mover would. */
  passOneWays?: boolean;
}

/** `t` is the fraction of the ray or the motion that lies before the hit. */
export type CastHit = {body: BodyId; t: number; point: Vec2; normal: Vec2};
export type Nearest = {body: BodyId; distance: number; point: Vec2};
export type Distance = {distance: number; onA: Vec2; onB: Vec2};

// Batches. All the columns of one have the same length.
export type Rays = {fromX: Floats; fromY: Floats; toX: Floats; toY: Floats};
export type Circles = {x: Floats; y: Floats; radius: Floats};
export type MovingCircles = Circles & {dx: Floats; dy: Floats};
export type Capsules = {ax: Floats; ay: Floats; bx: Floats; by: Floats; radius: Floats};

export interface Boxes {
  minX: Floats;
  minY: Floats;
  maxX: Floats;
  maxY: Floats;
  /** Without it, every box is on layer 1. */
  layer?: ArrayLike<number>;
  /** Without it, every box meets every layer. */
  mask?: ArrayLike<number>;
}

/** Polygon i has one ring, with the vertices from `offsets[i]` to below `offsets[i + 1]`. */
export type Polygons = {x: Floats; y: Floats; offsets: ArrayLike<number>};
