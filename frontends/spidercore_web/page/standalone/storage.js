/**
 * The player's database, kept in IndexedDB as blocks. A change is stored whole or not at all.
 *
 * The tab that opened it last owns it. Every write checks that, so two tabs never mix their games.
 */

const BLOCK = 4096;
const OPENING_MILLISECONDS = 20000;
const [BLOCKS, FACTS] = ["blocks", "facts"];

export class Taken extends Error {}

export class Storage {
  #owner = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {Uint8Array} */
  #stored = new Uint8Array();
  /** @type {IDBDatabase | null} */
  #database = null;
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** Become the owner, and read the file. It is empty if nothing was ever stored. */
  async take() {
    const transaction = (await this.#connection()).transaction([BLOCKS, FACTS], "readwrite");
    transaction.objectStore(FACTS).put(this.#owner, "owner");
    const blocks = transaction.objectStore(BLOCKS).getAll();
    await endOf(transaction);
    /** @type {Uint8Array[]} */
    const parts = blocks.result;
    this.#stored = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
    parts.forEach((part, index) => this.#stored.set(part, index * BLOCK));
    return this.#stored.slice();
  }

  /**
   * Store the blocks that have changed. It throws `Taken` if another tab has become the owner.
   * @param {Uint8Array} file
   */
  async keep(file) {
    try {
      await this.#write(file);
    } catch (error) {
      if (error instanceof Taken) throw error;
      // A browser may close the connection at any time, as iOS does in the background.
      this.close();
      await this.#write(file);
    }
  }

  close() {
    this.#database?.close();
    this.#database = null;
  }

  async #connection() {
    if (!this.#database) {
      const request = indexedDB.open(this.#name, 1);
      request.onupgradeneeded = () => [BLOCKS, FACTS].forEach((store) => request.result.createObjectStore(store));
      /** @type {Promise<never>} */
      const tooLate = new Promise((_, reject) => setTimeout(reject, OPENING_MILLISECONDS, new Error("No answer.")));
      this.#database = await Promise.race([resultOf(request), tooLate]);
      this.#database.onversionchange = () => this.close();
    }
    return this.#database;
  }

  /** @param {Uint8Array} file */
  async #write(file) {
    const all = [...Array(Math.ceil(file.length / BLOCK)).keys()];
    const changed = all.filter((index) => differ(blockOf(file, index), blockOf(this.#stored, index)));
    if (!changed.length && file.length === this.#stored.length) return;
    const transaction = (await this.#connection()).transaction([BLOCKS, FACTS], "readwrite");
    const [blocks, facts] = [BLOCKS, FACTS].map((name) => transaction.objectStore(name));
    // There is no owner if the browser has deleted the database.
    const owner = await resultOf(facts.get("owner"));
    if (owner && owner !== this.#owner) throw new Taken();
    if (!owner) facts.put(this.#owner, "owner");
    for (const index of owner ? changed : all) blocks.put(blockOf(file, index).slice(), index);
    if (file.length < this.#stored.length) blocks.delete(IDBKeyRange.lowerBound(all.length));
    const ended = endOf(transaction);
    transaction.commit();
    await ended;
    this.#stored = file;
  }
}

/**
 * @param {Uint8Array} file
 * @param {number} index
 */
function blockOf(file, index) {
  return file.subarray(index * BLOCK, (index + 1) * BLOCK);
}

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
function differ(one, other) {
  if (one.length !== other.length) return true;
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return true;
  return false;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function endOf(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
