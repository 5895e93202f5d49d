import {World, box, circle, init} from 'graze';

import {frameTime, radius, wallsOf} from './scene.js';

await init();

/**
 * @param {import('./scene.js').Scene} scene
 * @param {import('graze').Options} [options]
 * @returns {import('./scene.js').Method}
 */
export function playWithGraze(scene, options) {
  const world = new World(options);
  for (const {minX, minY, maxX, maxY} of wallsOf(scene)) {
    world.addBody(world.addShape(box(minX, minY, maxX, maxY)), {isStatic: true, restitution: 0});
  }
  const ids = world.addBodies(
    world.addShape(circle(radius)),
    Array.from(scene.x, (x, i) => ({position: {x, y: scene.y[i]}, restitution: 0})),
  );
  return {
    step({x, y, vx, vy}) {
      world.setVelocities(ids, vx, vy);
      world.step(frameTime);
      world.getPositions(ids, x, y);
      world.getVelocities(ids, vx, vy);
    },
    free: () => world.free(),
  };
}
