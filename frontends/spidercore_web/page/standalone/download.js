/** Fetching a site's files whole, or saying why not. */

/** In a worker of `apart.js`, the page has fetched them already. @type {{site: string, files: Record<string, Blob>} | undefined} */
export const HANDED_OVER = Reflect.get(globalThis, "handedOver");
export const SITE = HANDED_OVER ? new URL(HANDED_OVER.site) : new URL("..", import.meta.url);
const STALLED_MILLISECONDS = 30000;

/** `word` names one of the page's sentences about the file. */
export class Trouble extends Error {
  /**
   * @param {string} word
   * @param {string} file
   */
  constructor(word, file) {
    super(`${word}: ${file}`);
    this.word = word;
    this.file = file;
  }
}

/**
 * @param {string} name
 * @param {number} [size] What it should come to, in bytes.
 * @param {(bytes: number) => void} [arrived] It hears of each part.
 */
export async function download(name, size, arrived) {
  if (HANDED_OVER) return HANDED_OVER.files[name];
  const stall = new AbortController();
  let timer = setTimeout(() => stall.abort(), STALLED_MILLISECONDS);
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const parts = [];
  try {
    const response = await fetch(new URL(name, SITE), { cache: "no-cache", signal: stall.signal });
    if (!response.ok || !response.body) throw new Trouble("missing", name);
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALLED_MILLISECONDS);
      parts.push(part.value);
      arrived?.(part.value.length);
    }
  } catch (error) {
    throw error instanceof Trouble ? error : new Trouble("cut", name);
  } finally {
    clearTimeout(timer);
  }
  const whole = new Blob(parts);
  if (size !== undefined && whole.size !== size) throw new Trouble("cut", name);
  return whole;
}
