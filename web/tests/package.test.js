// What `npm pack` makes works outside the checkout.

import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {after, test} from 'node:test';
import {fileURLToPath} from 'node:url';

import {browse} from './browser.js';

const web = fileURLToPath(new URL('..', import.meta.url));
const game = mkdtempSync(join(tmpdir(), 'graze-game-'));
after(() => rmSync(game, {recursive: true}));

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) => execFileSync(program, words, {cwd: game, encoding: 'utf8'});

writeFileSync(join(game, 'package.json'), '{"type": "module"}');
run('npm', 'install', '--offline', '--silent', `./${run('npm', 'pack', '--silent', web).trim()}`);
copyFileSync(join(web, 'examples/bounce.js'), join(game, 'bounce.js'));
const output = run('node', 'bounce.js');
const {browser, origin} = await browse(game);

test('in Node, the example prints what the manual shows', () => {
  const manual = readFileSync(join(web, '../docs/web.md'), 'utf8');
  assert.ok(manual.includes(readFileSync(join(game, 'bounce.js'), 'utf8')));
  assert.ok(manual.includes('```text\n' + output + '```'), output);
});

test('in a browser, it prints the same', async () => {
  const imports = {graze: './node_modules/graze/src/graze.js'};
  const html = `<script type="importmap">${JSON.stringify({imports})}</script>`;
  writeFileSync(join(game, 'index.html'), `<link rel="icon" href="data:,">${html}`);
  const page = await browser.newPage();
  let printed = '';
  page.on('console', (message) => (printed += `${message.text()}\n`));
  await page.goto(`${origin}/index.html`);
  await page.evaluate('import("./bounce.js")');
  assert.equal(printed, output);
});

test('TypeScript takes the example, and refuses a misuse', () => {
  const misuse = `
    // @ts-expect-error
    world.addBody(1);
    // @ts-expect-error
    world.castRay({x: 0, y: 0}, {x: 1, y: 1}).t;
    // @ts-expect-error
    const body: Partial<import('graze').Body> = {is_static: true};`;
  writeFileSync(join(game, 'game.ts'), readFileSync(join(game, 'bounce.js')) + misuse);
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  assert.equal(run('tsc', ...options, 'game.ts'), '');
});
