const KEYS = ['tiles', 'map', 'terrain'];

/**
 * An address may be relative to the page. URL() would escape a template's braces, so they are put back.
 * @param {string} source
 */
function absolute(source) {
  if (source.includes('://') || !/[/.]/.test(source)) return source;
  return new URL(source, location.href).href.replaceAll('%7B', '{').replaceAll('%7D', '}');
}

/** @param {unknown} config */
function flagsOf(config) {
  if (typeof config !== 'object' || config === null || Array.isArray(config)) throw new Error('it is no JSON object');
  return Object.entries(config).flatMap(([key, value]) => {
    if (!KEYS.includes(key)) throw new Error(`"${key}" is unknown; use ${KEYS.join(', ')}`);
    if (typeof value !== 'string') throw new Error(`"${key}" must be text`);
    return [`--${key}`, absolute(value)];
  });
}

/**
 * The flags that the site's config.json stands for. With a broken one no server is asked for tiles, since its author
 * may have meant to keep players from the default ones.
 * @returns {Promise<{flags: string[], problem?: string}>}
 */
export async function readConfig() {
  try {
    const response = await fetch('config.json', { cache: 'no-cache' });
    // Some hosts answer for a missing file with 403, or with a page.
    const absent = [403, 404].includes(response.status) || response.headers.get('Content-Type')?.includes('html');
    if (absent && response.status < 500) return { flags: [] };
    return { flags: flagsOf(await response.json()) };
  } catch (error) {
    return { flags: ['--tiles', 'paint'], problem: `config.json: ${/** @type {Error} */ (error).message}` };
  }
}
