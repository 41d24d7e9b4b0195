// web/assemble.mjs writes release.js.

/** Each address holds a hash of the file, so that no cache can mix two releases. */
export const game: Record<'script' | 'code' | 'data', { address: string; bytes: number }>;
