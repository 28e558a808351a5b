/** The table's open dialog. Only the sections that change are drawn again, so typing and scrolling go on. */

/** @import {Stage} from "./stage.js" */
/** @import {Ask, Dialog, Section} from "./types.js" */

import { isStale, make, setText } from "./dom.js";
import { DOUBLE_TAP_MILLISECONDS } from "./pointer.js";
import { drawButton, drawSection } from "./sections.js";

const SCROLLING = "#panes, .pane, .list";
const SELECTABLE = ".list, .calendar, .swatches";

export class Panel {
  /** @type {HTMLElement[]} */
  #sections = [];
  #shape = "";
  #openedAt = 0;
  #stage;
  #element;
  #ask;

  /**
   * @param {Stage} stage
   * @param {Ask} ask
   */
  constructor(stage, ask) {
    const element = (this.#element = stage.byId("dialog"));
    this.#stage = stage;
    this.#ask = ask;
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("input", (event) => this.#input(/** @type {HTMLInputElement} */ (event.target)));
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("scroll", () => this.markTheFolds(), { capture: true });
    stage.byId("shade").onclick = (event) => element.inert || this.#isSettling(event) || ask("cancel");
  }

  /** @param {Dialog | null} dialog */
  draw(dialog) {
    const element = this.#element;
    if (!isStale(element, dialog)) return;
    const shape = dialog ? JSON.stringify([dialog.name, dialog.sections.map(({ kind, pane }) => [kind, pane])]) : "";
    const isNew = shape !== this.#shape;
    this.#shape = shape;
    if (!dialog) return this.#stage.showDialog("dialog", false);
    const focused = /** @type {HTMLElement | null} */ (this.#stage.root.activeElement);
    const focusedSection = this.#sections.findIndex((section) => section.contains(focused));
    const focusedButton = [...this.#stage.byId("buttons").children].findIndex((each) => each === focused);
    if (isNew) this.#begin(dialog);
    setText(this.#stage.byId("dialog-title"), dialog.title);
    dialog.sections.forEach((section, index) => this.#update(index, section));
    if (isStale(this.#stage.byId("buttons"), dialog.buttons))
      this.#stage
        .byId("buttons")
        .replaceChildren(...dialog.buttons.map((item) => drawButton(item, this.#stage.look.sent)));
    if (isNew) this.#open(dialog, Boolean(focused));
    else if (focused && !focused.isConnected) {
      const section = this.#sections[focusedSection];
      const again =
        section?.querySelector(`[aria-current]`) ?? section?.querySelector(`[data-number="${focused.dataset.number}"]`);
      focusOn(again ?? this.#stage.byId("buttons").children[focusedButton]);
    }
    this.#letTabReachWhatScrolls();
    this.markTheFolds();
  }

  /** Whatever has more below its lower edge says so. */
  markTheFolds() {
    for (const part of this.#element.querySelectorAll(SCROLLING)) {
      part.classList.toggle("has-more", part.scrollHeight - part.scrollTop > part.clientHeight + 4);
    }
  }

  /** @param {Dialog} dialog */
  #begin(dialog) {
    const panes = [make("div", { class: "pane" }), make("div", { class: "pane" })];
    this.#sections = dialog.sections.map((section) => panes[section.pane].appendChild(make("div")));
    this.#stage.byId("panes").replaceChildren(...panes);
    this.#element.dataset.name = dialog.name;
    this.#element.classList.toggle("docked", dialog.docked);
    this.#element.classList.toggle(
      "two-panes",
      dialog.sections.some((section) => section.pane),
    );
    const kinds = dialog.sections.map((section) => section.kind);
    this.#element.classList.toggle("with-keypad", kinds.includes("keypad"));
    this.#element.classList.toggle("browsing", kinds.includes("list") && !kinds.includes("calendar"));
  }

  /**
   * @param {number} index
   * @param {Section} section
   */
  #update(index, section) {
    const old = this.#sections[index];
    const input = old.querySelector("input");
    if (input?.type === "range") {
      input.value = section.items[0].value;
      setText(old.children[0], section.items[0].label);
    }
    if (input || !isStale(old, section)) return;
    const [element, scrolled] = [drawSection(section, this.#stage.look.sent), old.scrollTop];
    isStale(element, section);
    old.replaceWith(element);
    this.#sections[index] = element;
    element.scrollTop = scrolled;
    // Tab stops once in a long list, and the arrows go on from there.
    const current = element.matches(SELECTABLE) && element.querySelector("[aria-current]");
    for (const button of current ? element.querySelectorAll("button") : [])
      button.tabIndex = button === current ? 0 : -1;
    if (current) bringIntoSight(current);
  }

  /**
   * @param {Dialog} dialog
   * @param {boolean} hasFocus A table that has not got the focus does not take it.
   */
  #open(dialog, hasFocus) {
    const element = this.#element;
    this.#openedAt = performance.now();
    this.#stage.showDialog("dialog", true);
    bringIntoSight(element.querySelector(".list [aria-current]"), true);
    if (hasFocus) this.#takeTheFocus(dialog);
    // A list opens at its chosen line, but the dialog itself is read from the top.
    for (const part of element.querySelectorAll("#panes, .pane")) part.scrollTop = 0;
  }

  /** @param {Dialog} dialog */
  #takeTheFocus(dialog) {
    const element = this.#element;
    // A phone's keyboard would cover the list that is to be searched.
    const typing = matchMedia("(pointer: coarse)").matches ? ".entry input" : ".entry input, .search input";
    const choices = dialog.docked
      ? []
      : [typing, ".menu button", ".calendar [aria-current]", ".list [aria-current]", ".default", "button"];
    focusOn(choices.map((choice) => element.querySelector(choice)).find(Boolean) ?? this.#stage.byId("dialog-title"));
    /** @type {HTMLInputElement | null} */ (element.querySelector(".entry input"))?.select();
  }

  #letTabReachWhatScrolls() {
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (this.#element.querySelectorAll("#panes, .pane"))) {
      if (part.scrollHeight > part.clientHeight && !part.querySelector("button")) part.tabIndex = 0;
      else part.removeAttribute("tabindex");
    }
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const button = /** @type {HTMLElement} */ (event.target).closest("button");
    if (!button || this.#isSettling(event)) return;
    // In a list, the first press selects a line and the second chooses it.
    const selects = button.closest(SELECTABLE) && !button.ariaCurrent && !("turns" in button.dataset);
    if (selects) this.#ask("select", { item: Number(button.dataset.number) });
    else this.#choose({ item: Number(button.dataset.number) });
  }

  /**
   * The second half of a double click must not land on a dialog that the first half opened.
   * @param {MouseEvent} event
   */
  #isSettling(event) {
    return event.detail > 1 && event.timeStamp - this.#openedAt < DOUBLE_TAP_MILLISECONDS;
  }

  /** @param {HTMLInputElement} input */
  #input(input) {
    if (input.closest(".search")) this.#ask("search", { text: input.value });
    if (input.closest(".slider")) this.#ask("seek", { to: Number(input.value) });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const focus = /** @type {HTMLElement} */ (event.target);
    const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Enter" && !focus.matches("button") && !event.repeat && !event.isComposing) this.#choose({});
    else if (this.#element.matches(".docked") || focus.matches(".pane, #panes")) return;
    else if (across && "turns" in focus.dataset) this.#choose({ item: Number(focus.dataset.number), step: across });
    else if (across && !focus.matches("input")) this.#step(focus, across);
    else if (down) this.#step(focus, focus.closest(".calendar") ? 7 * down : down);
    else return;
    event.preventDefault();
  }

  /**
   * Move through the buttons. From the search box, move through the list and go on typing.
   * @param {HTMLElement} focus
   * @param {number} by
   */
  #step(focus, by) {
    const searching = Boolean(focus.closest(".search"));
    const buttons = [...this.#element.querySelectorAll(searching ? ".list button" : "button")];
    const from = searching ? buttons.findIndex((button) => button.ariaCurrent) : buttons.indexOf(focus);
    const next = /** @type {HTMLElement | undefined} */ (buttons[Math.max(0, Math.min(from + by, buttons.length - 1))]);
    if (!searching) focusOn(next);
    if (next?.closest(".list, .calendar")) this.#ask("select", { item: Number(next.dataset.number) });
  }

  /** @param {{item?: number, step?: number}} details */
  #choose(details) {
    const entry = /** @type {HTMLInputElement | null} */ (this.#element.querySelector(".entry input"));
    this.#ask("choose", { ...details, text: entry?.value ?? "" });
  }
}

/** @param {Element | null | undefined} element */
function focusOn(element) {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
  bringIntoSight(element);
}

/**
 * Scroll within the dialog. The browser's own call for this would scroll the host's page too.
 * @param {Element | null | undefined} element
 * @param {boolean} centred
 */
function bringIntoSight(element, centred = false) {
  for (let part = element?.closest(SCROLLING); element && part; part = part.parentElement?.closest(SCROLLING)) {
    const [inner, outer] = [element.getBoundingClientRect(), part.getBoundingClientRect()];
    const margin = centred ? (outer.height - inner.height) / 2 : Math.min(inner.height, outer.height / 4);
    part.scrollTop += Math.min(0, inner.top - margin - outer.top) || Math.max(0, inner.bottom + margin - outer.bottom);
  }
}
