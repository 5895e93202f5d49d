// What TypeScript sees of the package: its code, and the types of its plain data.

export * from './graze.js';
export type * from './types.js';
