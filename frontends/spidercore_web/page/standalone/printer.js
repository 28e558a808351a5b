/** What Python prints, passed on a few times a second, so that a loop that prints cannot swamp the page. */

export const MOST_PRINTED = 4000;
const MILLISECONDS_BETWEEN = 200;

export class Printer {
  #text = "";
  #sentAt = -Infinity;
  #send;

  /** @param {(text: string) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** No timer runs while Python does, so it is a later line that sends those before it. @param {string} line */
  print(line) {
    this.#text = `${this.#text}${line}\n`.slice(-MOST_PRINTED);
    if (performance.now() > this.#sentAt + MILLISECONDS_BETWEEN) this.flush();
  }

  flush() {
    if (!this.#text) return;
    this.#send(this.#text);
    [this.#text, this.#sentAt] = ["", performance.now()];
  }
}
