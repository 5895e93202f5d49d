// Plays one method, a frame for each request. Its name is the method's.

import {deepestOverlap} from '../crowds/overlap.js';
import {Crowd, makeScene} from '../crowds/scene.js';
import {paint} from './paint.js';

/**
 * @import {Method, Point, Scene} from '../crowds/scene.js'
 *
 * @typedef {{scene: 'horde' | 'pile', count: number}} Trial
 *
 * @typedef {object} Request
 * @property {Trial} [start] A scene to start, in place of a frame of the present one.
 * @property {Point} goal From 0 to 1 across the room, and up it.
 * @property {number} pixels
 * @property {boolean} wantsOverlap
 *
 * @typedef {{kind: 'ready'} | {kind: 'failed', reason: string} |
 *   {kind: 'frame', ms: number, overlap?: number, image: ImageData}} Reply
 */

/** @returns {Promise<(scene: Scene) => Method>} */
async function load() {
  if (self.name === 'graze') return (await import('../crowds/graze.js')).playWithGraze;
  if (self.name === 'all-pairs') return (await import('../crowds/all_pairs.js')).playWithAllPairs;
  const {playWithRapier} = await import('../crowds/rapier.js');
  return (scene) => playWithRapier(scene, {iterations: 4, hertz: 240, margin: 0.05});
}

/** @type {(message: Reply, transfer?: Transferable[]) => void} */
const reply = (message, transfer = []) => self.postMessage(message, {transfer});

/** @param {(scene: Scene) => Method} play */
function serve(play) {
  /** @type {Crowd} */
  let crowd;
  /** @type {Method | undefined} */
  let method;
  self.onmessage = (/** @type {MessageEvent<Request>} */ {data}) => {
    const {start, goal, pixels, wantsOverlap} = data;
    let ms = 0;
    if (start) {
      method?.free();
      crowd = new Crowd(makeScene(start.scene, start.count));
      method = play(crowd.scene);
    } else {
      crowd.steer({x: goal.x * crowd.scene.room.maxX, y: goal.y * crowd.scene.room.maxY});
      const before = performance.now();
      method?.step(crowd);
      ms = performance.now() - before;
    }
    const image = paint(crowd, pixels);
    const overlap = wantsOverlap ? deepestOverlap(crowd) : undefined;
    reply({kind: 'frame', ms, overlap, image}, [image.data.buffer]);
  };
  reply({kind: 'ready'});
}

load().then(serve, (error) => reply({kind: 'failed', reason: String(error)}));
