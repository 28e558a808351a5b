/** From the keyboard to the table's commands. Keys come only while the table has the focus. */

/** @import {Stage} from "./stage.js" */
/** @import {Ask, View} from "./types.js" */

/** @type {Record<string, string>} */
const NAMES = { " ": "space", ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };

/**
 * @param {Stage} stage
 * @param {Ask} ask
 * @param {() => View | undefined} currentView
 */
export function listenToKeys(stage, ask, currentView) {
  stage.byId("frame").addEventListener("keydown", (event) => {
    const view = currentView();
    const focus = /** @type {HTMLElement} */ (event.target);
    if (!view || !stage.isInSight || event.defaultPrevented || event.altKey || event.isComposing) return;
    if (stage.root.querySelector("#curtain[open], #by-hand[open]")) return;
    const key = nameOf(event);
    if (event.repeat && !view.repeating_keys.includes(key) && !focus.matches("input")) {
      if (key !== "tab") event.preventDefault();
    } else if (isForTheTable(key, view, focus)) {
      event.preventDefault();
      event.stopPropagation();
      ask("key", { key });
    }
  });
}

/**
 * A key as the table names it, such as "ctrl+shift+z".
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const control = event.ctrlKey || event.metaKey;
  let name = NAMES[event.key] ?? event.key.toLowerCase();
  // Digits go by their place on the keyboard, and so do letters that are not Latin.
  if (event.code.startsWith("Digit") || (event.code.startsWith("Key") && /^[^ -ɏ]$/.test(name))) {
    name = event.code.slice(-1).toLowerCase();
  }
  if (event.shiftKey && (control || /^\d$/.test(name))) name = `shift+${name}`;
  return control ? `ctrl+${name}` : name;
}

/**
 * Every other key keeps its meaning in the browser.
 * @param {string} key
 * @param {View} view
 * @param {HTMLElement} focus
 */
function isForTheTable(key, view, focus) {
  const pressesAButton = ["space", "enter"].includes(key) && focus.matches("button:not(.place):focus-visible");
  const copiesText = key === "ctrl+c" && getSelection()?.toString();
  // Pasting goes by the browser's own event, which needs no permission.
  if (copiesText || key === "ctrl+v") return false;
  if (view.dialog) return view.dialog.keys.includes(key) && !(pressesAButton && focus.closest("dialog"));
  if (pressesAButton) return false;
  return (
    /^(left|right|up|down|space|enter|escape|[a-z]|(shift\+)?\d)$/.test(key) ||
    view.commands.some((offer) => offer.keys.includes(key))
  );
}
