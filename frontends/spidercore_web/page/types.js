// These types are made from `spidercore_table/views.py`, by `python tests/view_types.py`.

/**
 * @typedef {object} Action
 * @property {string} move
 * @property {string} label
 * @property {string} group
 * @property {string | null} place
 * @property {number | null} index
 */

/**
 * @typedef {object} Cards
 * @property {string} place
 * @property {number} count
 */

/**
 * @typedef {object} Counter
 * @property {string} name
 * @property {string} label
 * @property {string} value
 */

/**
 * @typedef {object} Dialog
 * @property {string} name
 * @property {string} title
 * @property {Section[]} sections
 * @property {Item[]} buttons
 * @property {string[]} keys
 * @property {boolean} docked
 * @property {boolean} points
 */

/**
 * @typedef {object} TableEvent
 * @property {string} kind
 * @property {string[]} cards
 * @property {string | null} source
 * @property {string | null} target
 * @property {string} text
 */

/**
 * @typedef {object} Hint
 * @property {string[]} moves
 * @property {string} reason
 * @property {Cards | null} cards
 * @property {string | null} target
 * @property {string[]} steps
 * @property {number} step
 * @property {number | null} chance
 */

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

/**
 * @typedef {object} Offer
 * @property {string} name
 * @property {string} label
 * @property {string[]} keys
 * @property {string[]} arguments
 * @property {boolean} enabled
 */

/**
 * @typedef {object} Pile
 * @property {string} place
 * @property {string} kind
 * @property {string} label
 * @property {string[]} cards
 * @property {number} liftable
 * @property {string[]} marks
 * @property {string} space
 * @property {Spot | null} spot
 * @property {number} carriable
 */

/**
 * @typedef {object} Section
 * @property {string} kind
 * @property {Item[]} items
 * @property {number} pane
 */

/**
 * @typedef {object} Settings
 * @property {boolean} winnable
 * @property {string} table
 * @property {boolean} four_colours
 * @property {boolean} large_print
 * @property {boolean} dim
 * @property {boolean} motion
 * @property {boolean} sound
 * @property {boolean} clock
 * @property {boolean} score
 * @property {string} language
 * @property {[number, number] | null} window
 * @property {string} grade
 * @property {string} back
 * @property {boolean} autoplay
 * @property {string} cards
 */

/**
 * @typedef {object} Spot
 * @property {number} x
 * @property {number} y
 * @property {number} layer
 * @property {number} room
 * @property {number} fan
 * @property {boolean} outlined
 * @property {string} direction
 * @property {number | null} reach
 */

/**
 * @typedef {object} Target
 * @property {string} place
 * @property {number} cost
 * @property {string} label
 */

/**
 * @typedef {object} View
 * @property {number} showing
 * @property {string} title
 * @property {string} subtitle
 * @property {Pile[]} columns
 * @property {Pile[]} piles
 * @property {number} stock
 * @property {number} deals_left
 * @property {Spot | null} stock_spot
 * @property {string[][]} runs
 * @property {string} status
 * @property {number} moves
 * @property {number | null} score
 * @property {Counter[]} counters
 * @property {string} message
 * @property {string} tone
 * @property {string[]} marked
 * @property {string[]} legal_moves
 * @property {Action[]} actions
 * @property {Offer[]} commands
 * @property {string[]} repeating_keys
 * @property {Cards | null} cursor
 * @property {Cards | null} held
 * @property {Target[]} targets
 * @property {Hint | null} hint
 * @property {Dialog | null} dialog
 * @property {TableEvent[]} events
 * @property {Settings} settings
 * @property {string[]} ranks
 * @property {boolean} busy
 * @property {number | null} due
 * @property {string} counts_as
 * @property {number | null} seconds
 * @property {boolean} deals_quickly
 * @property {boolean} has_runs
 * @property {boolean} has_stock
 */

// The types below are written by hand.

/**
 * All that the page draws with. Each picture is an SVG file's text.
 * @typedef {object} SentLook
 * @property {Record<string, {name: string, classic: string, large: string, index: string, side: string, own: string | null}>} cards
 * @property {Record<string, string>} backs
 * @property {string | null} table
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
 * @typedef {object} Connection
 * @property {(number: number, message: string) => void} send
 * @property {() => void} close
 * @property {(name: string) => string} [addressOfSave] Without it, a save comes in the report.
 * @property {() => void} [quit]
 */

/**
 * What a connection tells the page.
 * @typedef {object} Listener
 * @property {(report: Report) => void} report
 * @property {(text: string, serious: boolean) => void} remark It is shown until the player does something.
 * @property {(word: string) => void} worry This sentence of the page is shown with each report, until it is set to nothing.
 * @property {() => void} connected It is called each time that the table is reached afresh.
 */

/** @typedef {(command: string, details?: Record<string, unknown>) => Promise<View | null>} Ask */

/**
 * What the element's attributes ask for.
 * @typedef {Record<"variant" | "deal" | "position" | "replay", string | null> & {rules: string[] | null, language: string}} Attributes
 */

/**
 * What one of our own hosts adds to the element.
 * @typedef {object} Shell
 * @property {boolean} [isOurPage]
 * @property {(listener: Listener, stage: import("./stage.js").Stage) => Connection} [connect]
 * @property {(view: View, stage: import("./stage.js").Stage) => void} [shown]
 * @property {() => void} [tryAgain]
 */

export {};
