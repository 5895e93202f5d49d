const rounds = 8;

/**
 * Lets the players take turns of some frames each, so that a slow spell of the machine falls on all
 * of them. It gives the median over the turns of each one's mean time for a frame.
 * @param {(() => number)[]} players Each plays a frame, and gives the milliseconds that count.
 * @param {number} framesInTurn
 */
export function timeInTurns(players, framesInTurn) {
  const means = players.map(() => new Float64Array(rounds));
  for (let round = 0; round < rounds; ++round) {
    players.forEach((play, i) => {
      for (let frame = 0; frame < framesInTurn; ++frame) means[i][round] += play() / framesInTurn;
    });
  }
  return means.map((own) => (own.sort()[rounds / 2 - 1] + own[rounds / 2]) / 2);
}

/** @param {() => void} work */
export function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** @type {(label: string, ms: number, note?: string) => void} */
export const printRow = (label, ms, note = '') =>
  console.log(`  ${label.padEnd(46)}${ms.toFixed(3).padStart(9)} ms  ${note}`.trimEnd());
