import {GrazeError} from './instance.js';

/** @type {FinalizationRegistry<() => void>} */
const collected = new FinalizationRegistry((destroy) => destroy());

/** An object in the module's memory. It goes with `free`, or some time after its handle has. */
export class Handle {
  #name;
  #address;
  #destroy;

  /**
   * @param {string} name
   * @param {number} address
   * @param {(address: number) => void} destroy It must not refer to the handle's owner, which would
   *   then never be collected.
   */
  constructor(name, address, destroy) {
    this.#name = name;
    this.#address = address;
    this.#destroy = destroy;
    collected.register(this, destroy.bind(null, address), this);
  }

  get address() {
    if (this.#address === 0) throw new GrazeError(`this ${this.#name} has been freed`);
    return this.#address;
  }

  free() {
    collected.unregister(this);
    this.#destroy(this.#address);
    this.#address = 0;
  }
}
