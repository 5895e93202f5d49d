// Draws circles straight into pixels. A canvas's own arcs would take longer than the step.

import {radius} from '../crowds/scene.js';

/**
 * A square picture of the room, in which only the opacity is set.
 * @param {import('../crowds/scene.js').Crowd} crowd
 * @param {number} side In pixels.
 */
export function paint({x, y, count, scene: {room}}, side) {
  const image = new ImageData(side, side);
  const {data} = image;
  const scale = side / (room.maxX - room.minX);
  // Drawn a little small, circles that touch can still be told apart.
  const reach = 0.9 * radius * scale + 0.5;
  for (let i = 0; i < count; ++i) {
    const centreX = (x[i] - room.minX) * scale - 0.5;
    const centreY = (room.maxY - y[i]) * scale - 0.5;
    const left = Math.max(0, Math.ceil(centreX - reach));
    const right = Math.min(side - 1, centreX + reach);
    const bottom = Math.min(side - 1, centreY + reach);
    for (let row = Math.max(0, Math.ceil(centreY - reach)); row <= bottom; ++row) {
      const dy = row - centreY;
      for (let column = left; column <= right; ++column) {
        const dx = column - centreX;
        const cover = reach - Math.sqrt(dx * dx + dy * dy);
        if (cover > 0) data[4 * (row * side + column) + 3] += 230 * Math.min(cover, 1);
      }
    }
  }
  return image;
}
