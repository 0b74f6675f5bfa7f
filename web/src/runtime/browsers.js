/** The oldest browsers that have all that the lab uses. docs/hosting.md says what sets them. */
export const OLDEST = { Chrome: 114, Edge: 114, Firefox: 125, Safari: 17 };
