// The native build's scenes, and its times with SSE2, whose vectors are as wide as WebAssembly's.

import {execFileSync} from 'node:child_process';
import {mkdtempSync, readFileSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';

/**
 * @import {Box, Vec2} from 'graze'
 *
 * @typedef {object} NativeScene Velocities are in units a frame.
 * @property {Box} room
 * @property {Vec2} centre
 * @property {number} gravity
 * @property {number} settlingFrames
 * @property {number} allowedOverlap
 * @property {{x: number, y: number, vx: number, vy: number, box: Box}[]} bodies
 */

/** @type {(program: string, ...words: string[]) => string} */
function run(program, ...words) {
  const path = join(process.env.GRAZE_NATIVE_BIN ?? 'build/bin', program);
  return execFileSync(path, words, {encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe'});
}

/** @type {(name: string, count: number) => NativeScene} */
export const nativeScene = (name, count) => JSON.parse(run('graze_print_scene', name, `${count}`));

/**
 * Milliseconds a frame, by `graze run`, which checks its own answers.
 * @param {string} name
 * @param {number} count
 * @param {string[]} options
 */
export function timeNative(name, count, ...options) {
  const out = mkdtempSync(join(tmpdir(), 'graze-'));
  const isa = process.arch === 'arm64' ? 'neon' : 'sse2';
  try {
    const fixed = ['--methods', 'auto', '--threads', '1', '--isa', isa, '--out', out];
    run('graze', 'run', name, '--counts', `${count}`, ...fixed, ...options);
    const lines = readFileSync(join(out, 'results.csv'), 'utf8').split('\n');
    const [header, row] = lines.map((line) => line.replace(/"[^"]*"/g, '').split(','));
    return {label: `graze, native ${isa}`, ms: Number(row[header.indexOf('time_ms')])};
  } finally {
    rmSync(out, {recursive: true});
  }
}
