// The one instance of the WebAssembly module, and its memory.
//
// No view of that memory leaves the package. Arguments are copied in and results are copied out, so
// nothing that a user holds can go stale when the memory grows.

/** Bad input, a stale id, a passed limit or too little memory. No shape or body has changed. */
export class GrazeError extends Error {
  name = 'GrazeError';
}

/**
 * The functions of graze.h. The build exports those that this folder calls. A struct is passed by
 * its address, and one that is returned is written to a first argument.
 * @type {Record<string, (...values: number[]) => number>}
 */
export let c;

/**
 * All of the memory. It is replaced whenever the memory grows, so it is never kept in a variable.
 * @type {DataView<ArrayBuffer>}
 */
export let heap;

/** @type {Promise<void> | undefined} */
let loading;

/**
 * Loads the WebAssembly. Await it before any other call. Once it has succeeded, it does nothing.
 * @param {URL | string | BufferSource | WebAssembly.Module} [source] graze.wasm or its URL, if it
 *   is not beside this file.
 * @returns {Promise<void>}
 */
export function init(source = new URL('./graze.wasm', import.meta.url)) {
  loading ??= instantiate(source).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** @param {URL | string} url */
async function download(url) {
  // Node cannot fetch a file, and bundlers would try to follow an import of node:fs.
  if (String(url).startsWith('file:') && typeof process !== 'undefined') {
    return process.getBuiltinModule('node:fs').promises.readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new GrazeError(`cannot load ${url}: the status is ${response.status}`);
  return response.arrayBuffer();
}

/** @param {URL | string | BufferSource | WebAssembly.Module} source */
async function instantiate(source) {
  if (typeof source === 'string' || source instanceof URL) source = await download(source);
  const module =
    source instanceof WebAssembly.Module
      ? source
      : await WebAssembly.compile(/** @type {BufferSource} */ (source));
  const viewMemory = () => {
    heap = new DataView(/** @type {WebAssembly.Memory} */ (exports.memory).buffer);
  };
  const {exports} = await WebAssembly.instantiate(module, {
    env: {emscripten_notify_memory_growth: viewMemory},
    wasi_snapshot_preview1: {clock_time_get: readClock},
  });
  viewMemory();
  c = /** @type {typeof c} */ (exports);
  c._initialize();
}

/**
 * The clock behind the times of `stats`.
 * @param {number} _clock
 * @param {bigint} _precision
 * @param {number} nanoseconds
 */
function readClock(_clock, _precision, nanoseconds) {
  heap.setBigUint64(nanoseconds, BigInt(Math.round(performance.now() * 1e6)), true);
  return 0;
}

/** @param {number} address */
export function readText(address) {
  const bytes = new Uint8Array(heap.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** @param {number} status */
export function check(status) {
  if (status !== 0) throw new GrazeError(readText(c.graze_last_error()));
}

// Arguments and results lie on a stack in one block. If that is full, a larger one takes its place.
let block = 0;
let blockSize = 0;
let used = 0;
let depth = 0;
/** @type {number[]} */
const outgrown = [];

/**
 * Runs one call of the package, and then gives back what it reserved. Calls may nest, since reading
 * an argument may run the user's getter.
 * @template T
 * @param {() => T} call
 */
export function scoped(call) {
  if (c === undefined) throw new GrazeError('graze is not loaded yet: await init() first');
  const usedBefore = used;
  ++depth;
  try {
    return call();
  } finally {
    used = usedBefore;
    if (--depth === 0 && outgrown.length > 0) outgrown.splice(0).forEach((old) => c.free(old));
  }
}

/**
 * The address of some bytes that last until `scoped` returns.
 * @param {number} size
 */
export function reserve(size) {
  const start = Math.ceil(used / 8) * 8;
  if (start + size >= blockSize) {
    const wanted = Math.ceil((start + size) * 1.25) + 4096;
    const larger = wanted < 2 ** 31 ? c.malloc(wanted) : 0;
    if (larger === 0) throw new GrazeError(`out of memory: the call needs ${size} more bytes`);
    outgrown.push(block);
    block = larger;
    blockSize = wanted;
  }
  used = start + size;
  return block + start;
}
