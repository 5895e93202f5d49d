// How JavaScript values lie in memory as the types of C.

import {GrazeError, heap, reserve} from './instance.js';

/**
 * @template T
 * @typedef {object} Layout
 * @property {number} size
 * @property {number} alignment
 * @property {(address: number) => T} read
 * @property {(address: number, value: any, name: string) => void} write Throws for a value of the
 *   wrong type, and calls it `name`.
 */

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} rule
 * @returns {never}
 */
export function refuse(name, value, rule) {
  let shown = String(typeof value === 'object' && value !== null ? 'an object' : value);
  if (Array.isArray(value)) shown = 'an array';
  if (typeof value === 'string') shown = JSON.stringify(value);
  if (typeof value === 'bigint') shown += 'n';
  throw new GrazeError(`${name} is ${shown}, but it must be ${rule}`);
}

/**
 * WebAssembly would take any value for a number.
 * @param {unknown} value
 * @param {string} name
 */
export function number(value, name) {
  return typeof value === 'number' ? value : refuse(name, value, 'a number');
}

/**
 * Negative numbers pass too, since that is what `~` and `1 << 31` give for a mask.
 * @param {any} value
 * @param {string} name
 */
export function word(value, name) {
  const fits = Number.isInteger(value) && value >= -(2 ** 31) && value < 2 ** 32;
  return fits ? Number(value) : refuse(name, value, 'a whole number of 32 bits');
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function flag(value, name) {
  return typeof value === 'boolean' ? Number(value) : refuse(name, value, 'true or false');
}

/**
 * @template T
 * @param {number} size
 * @param {Layout<T>['read']} read
 * @param {Layout<T>['write']} write
 * @returns {Layout<T>}
 */
const scalar = (size, read, write) => ({size, alignment: size, read, write});

export const f32 = scalar(
  4,
  (address) => heap.getFloat32(address, true),
  (address, value, name) => heap.setFloat32(address, number(value, name), true),
);

export const f64 = scalar(
  8,
  (address) => heap.getFloat64(address, true),
  (address, value, name) => heap.setFloat64(address, number(value, name), true),
);

/** Also a pointer or a size_t. */
export const u32 = scalar(
  4,
  (address) => heap.getUint32(address, true),
  (address, value, name) => heap.setUint32(address, word(value, name), true),
);

export const u64 = scalar(
  8,
  (address) => heap.getBigUint64(address, true),
  (address, value, name) => {
    const fits = typeof value === 'bigint' && BigInt.asUintN(64, value) === value;
    if (!fits) refuse(name, value, 'an unsigned bigint of 64 bits');
    heap.setBigUint64(address, value, true);
  },
);

/** A body's or a shape's: the index, and above it the generation. */
export const id = {...u64, alignment: 4};

export const bool = scalar(
  1,
  (address) => heap.getUint8(address) !== 0,
  (address, value, name) => heap.setUint8(address, flag(value, name)),
);

/**
 * @template {string} Name
 * @param {Name[]} names
 */
export function enumeration(...names) {
  return scalar(
    4,
    (address) => names[u32.read(address)],
    (address, value, name) => {
      if (!names.includes(value)) refuse(name, value, `one of ${names.join(', ')}`);
      u32.write(address, names.indexOf(value), name);
    },
  );
}

/**
 * @template T
 * @param {Layout<T>} item
 * @param {number} length
 * @returns {Layout<T[]>}
 */
export function array(item, length) {
  return {
    size: item.size * length,
    alignment: item.alignment,
    read: (address) => Array.from({length}, (_, i) => item.read(address + i * item.size)),
    write(address, values, name) {
      for (let i = 0; i < length; ++i) {
        item.write(address + i * item.size, values[i], `${name}[${i}]`);
      }
    },
  };
}

/**
 * A struct, all of whose fields must be given. Other properties are ignored, so that the vectors of
 * any engine will do.
 * @template {Record<string, any>} T
 * @param {{[Key in keyof T]: Layout<T[Key]>}} layouts
 */
export function struct(layouts) {
  const alignment = Math.max(...Object.values(layouts).map((layout) => layout.alignment));
  let end = 0;
  const fields = Object.entries(layouts).map(([key, layout]) => {
    const offset = Math.ceil(end / layout.alignment) * layout.alignment;
    end = offset + layout.size;
    return {key, layout: /** @type {Layout<unknown>} */ (layout), offset};
  });
  return {
    size: Math.ceil(end / alignment) * alignment,
    alignment,
    fields,
    offsets: Object.fromEntries(fields.map(({key, offset}) => [key, offset])),
    /** @type {Layout<T>['read']} */
    read(address) {
      /** @type {Record<string, unknown>} */
      const value = {};
      for (const {key, layout, offset} of fields) value[key] = layout.read(address + offset);
      return /** @type {T} */ (value);
    },
    /** @type {Layout<T>['write']} */
    write(address, value, name) {
      if (typeof value !== 'object' || value === null || Array.isArray(value)) {
        refuse(name, value, `an object with ${Object.keys(layouts).join(', ')}`);
      }
      for (const {key, layout, offset} of fields) {
        layout.write(address + offset, value[key], `${name}.${key}`);
      }
    },
  };
}

/**
 * A struct of which any fields may be given. An unknown one is most likely misspelt, and is refused.
 * @template {Record<string, any>} T
 * @param {(address: number) => void} writeDefaults
 * @param {{[Key in keyof T]: Layout<T[Key]>}} layouts
 */
export function settings(writeDefaults, layouts) {
  const whole = struct(layouts);
  /** @type {Layout<T>['write']} */
  const change = (address, value, name) => {
    if (typeof value !== 'object' || value === null) refuse(name, value, 'an object');
    for (const key of Object.keys(value)) {
      if (!Object.hasOwn(layouts, key)) throw new GrazeError(`${name} has no field ${key}`);
    }
    for (const {key, layout, offset} of whole.fields) {
      const field = value[key];
      if (field !== undefined) layout.write(address + offset, field, `${name}.${key}`);
    }
  };
  /** @type {Layout<T>['write']} */
  const write = (address, value, name) => {
    writeDefaults(address);
    change(address, value, name);
  };
  return {...whole, write, change};
}

/**
 * Copies a value into memory, and gives its address.
 * @param {Layout<unknown>} layout
 * @param {unknown} value
 * @param {string} name
 */
export function put(layout, value, name) {
  const address = reserve(layout.size);
  layout.write(address, value, name);
  return address;
}
