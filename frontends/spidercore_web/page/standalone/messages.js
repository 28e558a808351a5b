/** What the page and the table's worker say to each other. */

/** @typedef {{text: string, line: number | null}} Fault */

/**
 * @typedef {(
 *   | {kind: "start", languages: string}
 *   | {kind: "open", name: string}
 *   | {kind: "try", file: string, code: string}
 *   | {kind: "obey", text: string}
 *   | {kind: "answer", number: number, reply: string}
 *   | {kind: "look"}
 * )} ToTable
 */

/**
 * @typedef {(
 *   | {kind: "progress", share: number}
 *   | {kind: "ready" | "notStored" | "taken"}
 *   | {kind: "report" | "print" | "failed", text: string}
 *   | {kind: "tried", fault: Fault | null}
 *   | {kind: "job", number: number, request: string}
 *   | {kind: "cancel", number: number}
 * )} FromTable
 */

export {};
