// Times the module in Node, beside Rapier, flatbush and the native build.

import {cpus} from 'node:os';
import {parseArgs} from 'node:util';

const usage = `Usage: ./run web bench [horde] [pile] [pairs] [--counts N,N...] [--tune]

  --counts  from 100 to 1000000 (default: 1024,4900, and 1000,10000,100000 for pairs)
  --tune    try 24 settings of Rapier's, in place of four`;

const scenes = ['horde', 'pile', 'pairs'];

function readArguments() {
  try {
    const {values, positionals} = parseArgs({
      allowPositionals: true,
      options: {counts: {type: 'string'}, tune: {type: 'boolean'}, help: {type: 'boolean'}},
    });
    if (values.help) {
      console.log(usage);
      process.exit();
    }
    const counts = values.counts?.split(',').map(Number);
    if (counts?.some((count) => !Number.isInteger(count) || count < 100 || count > 1e6)) {
      throw new Error(`the counts are '${values.counts}', but they must be whole and in range`);
    }
    const unknown = positionals.find((name) => !scenes.includes(name));
    if (unknown) throw new Error(`there is no scene '${unknown}'`);
    return {names: positionals.length > 0 ? positionals : scenes, counts, tune: !!values.tune};
  } catch (error) {
    console.error(`${/** @type {Error} */ (error).message}\n\n${usage}`);
    process.exit(2);
  }
}

const {names, counts, tune} = readArguments();
const {benchCrowd} = await import('./crowds.js');
const {benchPairs} = await import('./pairs.js');
console.log(`Node ${process.versions.node} on ${cpus()[0]?.model}, one thread`);
for (const name of names) {
  if (name === 'pairs') {
    for (const count of counts ?? [1000, 10000, 100000]) benchPairs(count);
  } else {
    for (const count of counts ?? [1024, 4900]) benchCrowd(name, count, tune);
  }
}
