/** The shapes of what a table sends. `docs/frontends.md` describes a view, and `docs/browser.md` the rest. */

/** @typedef {{place: string, kind: string, label: string, cards: string[], liftable: number, carriable: number, marks: string[], space: string, spot: Placed | null}} Pile */
/** @typedef {{x: number, y: number, layer: number, room: number, fan: number, outlined: boolean}} Placed */
/** @typedef {{place: string, count: number}} Cards */
/** @typedef {{place: string, cost: number, label: string}} Target */
/** @typedef {{name: string, label: string, keys: string[], enabled: boolean}} Offer */
/** @typedef {{moves: string[], cards: Cards | null, target: string | null}} Hint */
/** @typedef {{kind: string, cards: string[], source: string | null, target: string | null, text: string}} Happening */

/**
 * @typedef {object} Item
 * @property {string} label
 * @property {string} value
 * @property {number | null} number
 * @property {boolean} turns
 * @property {boolean} selected
 * @property {boolean} faint
 * @property {string} mark
 */

/** @typedef {{kind: string, items: Item[], pane: number}} Section */
/** @typedef {{name: string, title: string, sections: Section[], buttons: Item[], keys: string[], docked: boolean, points: boolean}} Dialog */
/** @typedef {{table: string, back: string, large_print: boolean, dim: boolean, motion: boolean, sound: boolean}} Settings */

/**
 * @typedef {object} View
 * @property {number} showing
 * @property {string} title
 * @property {string} subtitle
 * @property {Pile[]} columns
 * @property {Pile[]} piles
 * @property {number} stock
 * @property {number} deals_left
 * @property {boolean} deals_quickly
 * @property {Placed | null} stock_spot
 * @property {{move: string, label: string, place: string | null}[]} actions
 * @property {string[][]} runs
 * @property {string} status
 * @property {number | null} seconds
 * @property {{name: string, label: string, value: string}[]} counters
 * @property {string} message
 * @property {string} tone
 * @property {string[]} marked
 * @property {Offer[]} commands
 * @property {string[]} repeating_keys
 * @property {Cards | null} cursor
 * @property {Cards | null} held
 * @property {Target[]} targets
 * @property {Hint | null} hint
 * @property {Dialog | null} dialog
 * @property {Happening[]} events
 * @property {Settings} settings
 */

/**
 * All that the page draws with. Each picture is an SVG file's text.
 * @typedef {object} SentLook
 * @property {Record<string, {name: string, classic: string, large: string, index: string}>} cards
 * @property {Record<string, string>} backs
 * @property {Record<string, string[]>} samples
 * @property {Record<string, Record<string, string>>} themes
 * @property {Record<string, string>} medals
 * @property {Record<string, string>} icons
 * @property {[kind: string, notes: number[][]][]} sounds
 * @property {Record<string, string>} words
 * @property {string} language
 * @property {number} messageBytes
 */

/** @typedef {{done: number, view: View, look?: SentLook, save?: string, link?: string, visit?: string}} Report */

/**
 * A way to reach a table.
 * @typedef {object} Line
 * @property {(number: number, message: string) => void} send
 * @property {() => void} close
 * @property {(name: string) => string} [addressOfSave] Without it, a save comes in the report.
 * @property {() => void} [quit]
 */

/**
 * What a line tells the page.
 * @typedef {object} Listener
 * @property {(report: Report) => void} report
 * @property {(text: string, serious: boolean) => void} remark It is shown until the player does something.
 * @property {(word: string) => void} worry This sentence of the page is shown with each report, until it is set to nothing.
 * @property {() => void} connected It is called each time that the table is reached afresh.
 */

/** @typedef {(command: string, details?: Record<string, unknown>) => Promise<View | null>} Ask */

/**
 * What the element's attributes ask for.
 * @typedef {Record<"variant" | "deal" | "position" | "replay", string | null> & {rules: string[] | null, language: string}} Wanted
 */

/**
 * What one of our own hosts adds to the element.
 * @typedef {object} Shell
 * @property {boolean} [isOurPage]
 * @property {(listener: Listener, stage: import("./stage.js").Stage) => Line} [connect]
 * @property {(view: View, stage: import("./stage.js").Stage) => void} [shown]
 * @property {() => void} [tryAgain]
 */

export {};
