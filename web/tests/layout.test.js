import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';

import * as structs from '../src/structs.js';

const inC = (/** @type {string} */ name) => name.replace(/[A-Z]/g, '_$&').toLowerCase();

test('each struct lies in memory as graze.h has it', () => {
  const claims = Object.entries(structs).flatMap(([name, {size, fields}]) => {
    const type = `graze_${inC(name)}`;
    return [
      `sizeof(${type}) == ${size}`,
      ...fields.map(({key, offset}) => `offsetof(${type}, ${inC(key)}) == ${offset}`),
      ...fields.map(({key, layout}) => `sizeof(((${type}*)0)->${inC(key)}) == ${layout.size}`),
    ];
  });
  const header = fileURLToPath(new URL('../../c/include/graze.h', import.meta.url));
  const input = claims.map((claim) => `_Static_assert(${claim}, "");\n`).join('');
  const words = ['-fsyntax-only', '-include', header, '-xc', '-'];
  const {status, stderr} = spawnSync('emcc', words, {input, encoding: 'utf8'});
  assert.equal(status, 0, stderr);
});
