// graze: exact, vectorised 2D collision in batches. docs/web.md describes this package.

export {Broadphase} from './broadphase.js';
export {GrazeError, init} from './instance.js';
export * from './kernels.js';
export {bounds, box, capsule, chain, circle, place, point, polygon} from './shapes.js';
export {Snapshot} from './snapshot.js';
export {World, indexOf} from './world.js';
