import {World, box, circle, init} from 'graze';

await init();

const world = new World();
const wall = world.addBody(world.addShape(box(10, -5, 11, 5)), {isStatic: true});
const balls = world.addBodies(world.addShape(circle(0.5)), [
  {position: {x: 0, y: 0}, velocity: {x: 12, y: 0}},
  {position: {x: 0, y: 2}, velocity: {x: 4, y: 0}},
]);

const xs = new Float32Array(balls.length);
const ys = new Float32Array(balls.length);
for (let frame = 0; frame < 60; ++frame) {
  world.step(1 / 60);
  world.getPositions(balls, xs, ys);
  for (const hit of world.hits()) {
    if (hit.a === wall) console.log(`frame ${frame}: a ball hits the wall at speed ${hit.speed}`);
  }
}
console.log(`the balls are at x = ${xs[0].toFixed(1)} and ${xs[1].toFixed(1)}`);
world.free();
