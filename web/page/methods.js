/** In the order in which they are shown. `mark` is an SVG path about the origin. */
export const methods = /** @type {const} */ ([
  {name: 'all-pairs', label: 'All-pairs', mark: 'M0-5L5 4H-5Z'},
  {name: 'rapier', label: 'Rapier', mark: 'M-4-4H4V4H-4Z'},
  {name: 'graze', label: 'graze', mark: 'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0'},
]);

/** @typedef {(typeof methods)[number]['name']} MethodName */
