// Rapier, asked for no more than graze does: no spin, no friction and no events.

import RAPIER from '@dimforge/rapier2d-simd-compat';

import {frameTime, radius, wallsOf} from './scene.js';

await RAPIER.init();

/**
 * @typedef {object} Settings
 * @property {number} iterations Rapier's substeps. Its default is 4.
 * @property {number} hertz The stiffness of a contact. Its default is 30.
 * @property {number} margin How far apart two circles may be and have a contact. Its default is 0.002.
 */

/**
 * @param {import('./scene.js').Scene} scene
 * @param {Settings} settings
 * @returns {import('./scene.js').Method & {msInStep: number}} `msInStep` leaves out the calls that
 *   pass each body's velocity and position.
 */
export function playWithRapier(scene, {iterations, hertz, margin}) {
  const world = new RAPIER.World({x: 0, y: scene.gravity});
  const parameters = world.integrationParameters;
  parameters.dt = frameTime;
  parameters.numSolverIterations = iterations;
  parameters.contact_natural_frequency = hertz;
  parameters.normalizedPredictionDistance = margin;
  for (const {minX, minY, maxX, maxY} of wallsOf(scene)) {
    const wall = RAPIER.ColliderDesc.cuboid((maxX - minX) / 2, (maxY - minY) / 2);
    world.createCollider(wall.setTranslation((minX + maxX) / 2, (minY + maxY) / 2).setFriction(0));
  }
  const bodies = Array.from(scene.x, (x, i) => {
    const plan = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, scene.y[i]);
    const body = world.createRigidBody(plan.lockRotations().setCanSleep(false));
    world.createCollider(RAPIER.ColliderDesc.ball(radius).setFriction(0), body);
    return body;
  });
  const velocity = {x: 0, y: 0};
  return {
    msInStep: 0,
    step({x, y, vx, vy}) {
      // Rapier has gravity of its own, which spares a pile these calls.
      for (let i = 0; scene.gravity === 0 && i < bodies.length; ++i) {
        velocity.x = vx[i];
        velocity.y = vy[i];
        bodies[i].setLinvel(velocity, false);
      }
      const start = performance.now();
      world.step();
      this.msInStep = performance.now() - start;
      for (let i = 0; i < bodies.length; ++i) ({x: x[i], y: y[i]} = bodies[i].translation());
    },
    free: () => world.free(),
  };
}
