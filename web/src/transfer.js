// Copying arrays into a call, and results out of it.

import {GrazeError, check, heap, reserve} from './instance.js';
import {array, refuse, u32} from './layout.js';

/**
 * @import {Layout} from './layout.js'
 * @typedef {{new (buffer: ArrayBuffer, offset: number, length: number): any, BYTES_PER_ELEMENT: number}} ArrayType
 */

/**
 * @param {any} values
 * @param {string} name
 * @param {number} [wanted] The length of the call's other arrays.
 * @returns {number}
 */
export function lengthOf(values, name, wanted) {
  if (typeof values !== 'object' || !Number.isInteger(values?.length)) {
    refuse(name, values, 'an array');
  }
  if (wanted !== undefined && values.length !== wanted) {
    throw new GrazeError(`${name} has ${values.length} items, but it must have ${wanted}`);
  }
  return values.length;
}

/**
 * Copies an array into memory, and gives its address.
 * @param {ArrayType} Type
 * @param {ArrayLike<number> | ArrayLike<bigint>} values
 * @param {string} name
 * @param {number} [wanted] The length of the call's other arrays.
 */
export function putArray(Type, values, name, wanted) {
  const length = lengthOf(values, name, wanted);
  const address = reserve(length * Type.BYTES_PER_ELEMENT);
  new Type(heap.buffer, address, length).set(values);
  return address;
}

/**
 * @param {ArrayLike<number>} values
 * @param {string} name
 * @param {number} [wanted]
 */
export const putFloats = (values, name, wanted) => putArray(Float32Array, values, name, wanted);

/**
 * @param {ArrayLike<bigint>} ids
 * @param {string} name
 */
export function putIds(ids, name) {
  if (lengthOf(ids, name) > 0 && typeof ids[0] !== 'bigint') refuse(`${name}[0]`, ids[0], 'an id');
  return putArray(BigUint64Array, ids, name);
}

/**
 * Copies the columns of a batch into memory, and gives the address of the struct that lists them.
 * @param {{size: number, fields: {key: string, offset: number}[]}} layout
 * @param {any} batch
 * @param {string} name
 */
export function putBatch({size, fields}, batch, name) {
  const count = lengthOf(batch?.[fields[0].key], `${name}.${fields[0].key}`);
  const address = reserve(size);
  for (const {key, offset} of fields) {
    let field = 0;
    if (key === 'count') {
      field = count;
    } else if (key !== 'layer' && key !== 'mask') {
      field = putFloats(batch[key], `${name}.${key}`, count);
    } else if (batch[key] !== undefined) {
      field = putArray(Uint32Array, batch[key], `${name}.${key}`, count);
    }
    u32.write(address + offset, field, key);
  }
  return address;
}

/**
 * Makes a call that writes one value, and gives the value.
 * @template T
 * @param {Layout<T>} layout
 * @param {(address: number) => number} call
 */
export function take(layout, call) {
  const address = reserve(layout.size);
  check(call(address));
  return layout.read(address);
}

/**
 * @template {ArrayType} Type
 * @param {Type} Type
 * @param {number} address
 * @param {number} length
 * @returns {InstanceType<Type>}
 */
export const copyOut = (Type, address, length) => new Type(heap.buffer, address, length).slice();

export const tooSmall = 2;

/** Makes the calls that give lists. It keeps room for the longest so far, so most are made once. */
export class Lists {
  #room = 4096;

  /**
   * @param {number} itemSize
   * @param {(items: number, capacity: number, count: number) => number} call
   */
  fetch(itemSize, call) {
    const countAt = reserve(u32.size);
    for (;;) {
      const address = reserve(this.#room);
      const status = call(address, Math.floor(this.#room / itemSize), countAt);
      const count = u32.read(countAt);
      if (status !== tooSmall) {
        check(status);
        return {address, count};
      }
      this.#room = Math.ceil(count * 1.125) * itemSize;
    }
  }

  /**
   * @template T
   * @param {Layout<T>} layout
   * @param {Parameters<Lists['fetch']>[1]} call
   */
  records(layout, call) {
    const {address, count} = this.fetch(layout.size, call);
    return array(layout, count).read(address);
  }

  /**
   * @template {ArrayType} Type
   * @param {Type} Type
   * @param {number} width How many numbers make an item.
   * @param {Parameters<Lists['fetch']>[1]} call
   */
  numbers(Type, width, call) {
    const {address, count} = this.fetch(Type.BYTES_PER_ELEMENT * width, call);
    return copyOut(Type, address, count * width);
  }
}

/**
 * The fields of some records, each as an array.
 * @param {{size: number, offsets: Record<string, number>}} layout
 * @param {number} address
 * @param {number} count
 */
export function columnsOf({size, offsets}, address, count) {
  const words = new Uint32Array(heap.buffer, address, (count * size) / 4);
  const gather = (/** @type {number} */ offset, width = 1) => {
    const column = new Uint32Array(count * width);
    for (let i = 0, from = offset / 4; i < column.length; i += width, from += size / 4) {
      for (let part = 0; part < width; ++part) column[i + part] = words[from + part];
    }
    return column.buffer;
  };
  return {
    ids: (/** @type {string} */ key) => new BigUint64Array(gather(offsets[key], 2)),
    words: (/** @type {string} */ key) => new Uint32Array(gather(offsets[key])),
    floats: (/** @type {string} */ key) => new Float32Array(gather(offsets[key])),
    ys: (/** @type {string} */ key) => new Float32Array(gather(offsets[key] + 4)),
  };
}
