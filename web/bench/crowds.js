// A step of `horde` or `pile`, in graze and in Rapier.

import assert from 'node:assert/strict';

import {playWithGraze} from '../crowds/graze.js';
import {countEscaped, deepestOverlap} from '../crowds/overlap.js';
import {playWithRapier} from '../crowds/rapier.js';
import {Crowd, frameTime} from '../crowds/scene.js';
import {nativeScene, timeNative} from './native.js';
import {printRow, timeInTurns, timed} from './timing.js';

/** @import {Method} from '../crowds/scene.js' */

const framesInTurn = 16;

/** Rapier's defaults, two settings that are faster, and one that is much firmer. */
const bestSettings = [
  {iterations: 4, hertz: 30, margin: 0.002},
  {iterations: 1, hertz: 30, margin: 0.002},
  {iterations: 2, hertz: 30, margin: 0.002},
  {iterations: 4, hertz: 240, margin: 0.05},
];

const allSettings = [1, 2, 4, 8].flatMap((iterations) =>
  [30, 120, 240].flatMap((hertz) =>
    [0.002, 0.05].map((margin) => ({iterations, hertz, margin})),
  ),
);

/** One method, the crowd that it moves, and the worst that was seen of it in the timed frames. */
class Player {
  ms = 0;
  overlap = 0;
  escaped = 0;
  #frames = 0;
  #timeInAll = 0;
  #timeInStep = 0;

  /**
   * @param {string} label
   * @param {Method & {msInStep?: number}} method
   * @param {import('../crowds/scene.js').Scene} scene
   * @param {import('./native.js').NativeScene} native
   */
  constructor(label, method, scene, native) {
    this.label = label;
    this.method = method;
    this.crowd = new Crowd(scene);
    this.goal = native.centre;
    for (let frame = 0; frame < native.settlingFrames; ++frame) {
      this.crowd.steer(this.goal);
      method.step(this.crowd);
    }
  }

  play() {
    this.crowd.steer(this.goal);
    const ms = timed(() => this.method.step(this.crowd));
    this.#timeInAll += ms;
    this.#timeInStep += this.method.msInStep ?? 0;
    if (++this.#frames % framesInTurn === 0) {
      this.overlap = Math.max(this.overlap, deepestOverlap(this.crowd));
      this.escaped = Math.max(this.escaped, countEscaped(this.crowd));
    }
    return ms;
  }

  print() {
    const notes = [`overlap ${this.overlap.toFixed(4)}`];
    const share = this.#timeInStep / this.#timeInAll;
    if (share > 0) notes.push(`${Math.round(100 * share)}% in world.step`);
    if (this.escaped > 0) notes.push(`${this.escaped} left the room`);
    printRow(this.label, this.ms, notes.join(', '));
  }
}

/**
 * The fastest rival that is firm enough, or else the fastest within 25% of the firmest.
 * @param {Player[]} rivals
 * @param {number} allowedOverlap
 */
function bestOf(rivals, allowedOverlap) {
  const sound = rivals.filter((rival) => rival.escaped === 0).sort((a, b) => a.ms - b.ms);
  const firmest = Math.min(...sound.map((rival) => rival.overlap));
  const limit = firmest <= allowedOverlap ? allowedOverlap : 1.25 * firmest;
  return sound.find((rival) => rival.overlap <= limit);
}

/**
 * @param {string} name
 * @param {number} count
 * @param {boolean} triesAllSettings
 */
export function benchCrowd(name, count, triesAllSettings) {
  const native = nativeScene(name, count);
  const {room, bodies} = native;
  const scene = {
    room,
    x: bodies.map((body) => body.x),
    y: bodies.map((body) => body.y),
    speed: native.gravity === 0 ? Math.hypot(bodies[0].vx, bodies[0].vy) / frameTime : 0,
    gravity: native.gravity / frameTime ** 2,
  };
  const ours = [4, 8, 16].map(
    (substeps) =>
      new Player(`graze: ${substeps} substeps`, playWithGraze(scene, {substeps}), scene, native),
  );
  const [usual] = ours;
  const rivals = (triesAllSettings ? allSettings : bestSettings).map((settings) => {
    const label = `Rapier: ${settings.iterations} iterations, ${settings.hertz} Hz, margin ${settings.margin}`;
    return new Player(label, playWithRapier(scene, settings), scene, native);
  });
  const players = [...ours, ...rivals];
  const plays = players.map((player) => () => player.play());
  timeInTurns(plays, framesInTurn).forEach((ms, i) => (players[i].ms = ms));
  for (const player of players) player.method.free();
  const sse2 = timeNative(name, count, '--substeps', '4');

  console.log(`\n${name}, ${count} bodies: a step`);
  printRow(sse2.label, sse2.ms);
  for (const player of players) player.print();
  for (const player of ours) assert.equal(player.escaped, 0, 'graze let bodies through a wall');
  const rival = bestOf(rivals, Math.max(native.allowedOverlap, usual.overlap));
  if (rival) {
    const match = ours.find((player) => player.overlap <= rival.overlap) ?? usual;
    const firmness = match.overlap <= rival.overlap ? 'no deeper' : 'deeper';
    const lead = (rival.ms / match.ms).toFixed(1);
    console.log(`  ${match.label} has ${lead} times the speed of`);
    console.log(`    ${rival.label}, with ${firmness} overlap`);
  }
  console.log(`  graze has ${(sse2.ms / usual.ms).toFixed(2)} of its native speed`);
}
