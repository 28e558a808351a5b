/** What the page and the worker that holds its tables say to each other. Each table has a number. */

/** @typedef {{text: string, line: number | null}} Fault */

/** Why Python cannot go on: one of the page's `word`s about a `file`, or else only the `text` of an error. */
/** @typedef {{kind: "failed", text: string, word?: string, file?: string}} Failure */

/**
 * @typedef {(
 *   | {kind: "start"}
 *   | {kind: "open", table: number, store: string | null, isOurPage: boolean}
 *   | {kind: "try", table: number, file: string, code: string, playing: string, language: string}
 *   | {kind: "obey", table: number, text: string}
 *   | {kind: "look" | "close", table: number}
 *   | {kind: "answer", number: number, reply: string}
 * )} ToWorker
 */

/**
 * @typedef {(
 *   | Failure
 *   | {kind: "progress", share: number}
 *   | {kind: "ready"}
 *   | {kind: "print", text: string}
 *   | {kind: "report", table: number, text: string, isLost: boolean}
 *   | {kind: "taken", table: number}
 *   | {kind: "tried", table: number, fault: Fault | null}
 *   | {kind: "job", number: number, request: string}
 *   | {kind: "cancel", number: number}
 * )} FromWorker
 */

export {};
