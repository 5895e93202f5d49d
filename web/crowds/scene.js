// The crowds that the page and the benchmark play: circles of diameter 1 in a walled room.

export const radius = 0.5;
export const frameTime = 1 / 60;

/**
 * @typedef {{x: number, y: number}} Point
 *
 * @typedef {object} Scene
 * @property {{minX: number, minY: number, maxX: number, maxY: number}} room The space inside the walls.
 * @property {ArrayLike<number>} x Where each circle starts.
 * @property {ArrayLike<number>} y
 * @property {number} speed How fast the circles chase their goal, in units a second, or 0.
 * @property {number} gravity What vy gains in a second, or 0.
 *
 * @typedef {object} Method One way to play a scene.
 * @property {(crowd: Crowd) => void} step Takes the crowd's velocities, and moves it on by a frame.
 * @property {() => void} free
 */

/** The game's own arrays. */
export class Crowd {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.count = scene.x.length;
    this.x = Float32Array.from(scene.x);
    this.y = Float32Array.from(scene.y);
    this.vx = new Float32Array(this.count);
    this.vy = new Float32Array(this.count);
  }

  /**
   * Sets the velocities for the next frame.
   * @param {Point} goal
   */
  steer(goal) {
    const {x, y, vx, vy, scene} = this;
    if (scene.gravity !== 0) {
      for (let i = 0; i < this.count; ++i) vy[i] += scene.gravity * frameTime;
      return;
    }
    for (let i = 0; i < this.count; ++i) {
      const dx = goal.x - x[i];
      const dy = goal.y - y[i];
      const scale = scene.speed / (Math.sqrt(dx * dx + dy * dy) || 1);
      vx[i] = dx * scale;
      vy[i] = dy * scale;
    }
  }
}

/**
 * Four boxes around a scene's room.
 * @param {Scene} scene
 */
export function wallsOf({room: {minX, minY, maxX, maxY}}) {
  const thickness = 4 * radius;
  const outside = {
    minX: minX - thickness,
    minY: minY - thickness,
    maxX: maxX + thickness,
    maxY: maxY + thickness,
  };
  return [
    {...outside, maxY: minY},
    {...outside, minY: maxY},
    {minX: outside.minX, minY, maxX: minX, maxY},
    {minX: maxX, minY, maxX: outside.maxX, maxY},
  ];
}

/**
 * A scene with the room and the forces of the native one of its name. The circles start in a heap.
 * @param {'horde' | 'pile'} name
 * @param {number} count
 * @returns {Scene}
 */
export function makeScene(name, count) {
  const side = 1.25 * Math.sqrt(count);
  const isPile = name === 'pile';
  /** @type {(Point & {rank: number})[]} */
  const places = [];
  for (let row = 0, y = radius; y < side - radius; ++row, y += 0.9) {
    for (let x = 0.55 + 0.53 * (row % 2); x < side - 0.55; x += 1.06) {
      // A perfect lattice would balance where no real heap does.
      const jitter = 0.04 * (((places.length ** 2 * 0.618034) % 1) - 0.5);
      const rank = isPile ? y : Math.hypot(x - side / 2, y - side / 2);
      places.push({x: x + jitter, y, rank});
    }
  }
  const taken = places.sort((a, b) => a.rank - b.rank).slice(0, count);
  const [x, y] = [taken.map((place) => place.x), taken.map((place) => place.y)];
  const room = {minX: 0, minY: 0, maxX: side, maxY: side};
  return {room, x, y, speed: isPile ? 0 : 4, gravity: isPile ? -10 : 0};
}
