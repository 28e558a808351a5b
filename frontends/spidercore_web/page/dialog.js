/** The table's open dialog. Only the sections that change are drawn again, so typing and scrolling go on. */

/** @import {Ask, Dialog, Section} from "./types.js" */

import { byId, dialogById, isStale, make, setText } from "./dom.js";
import { drawButton, drawSection } from "./sections.js";

const SELECTABLE = ".list, .calendar, .swatches";
// The second half of a double click must not land on a dialog that the first half opened.
const SETTLING_MILLISECONDS = 400;

export class Panel {
  #element = dialogById("dialog");
  /** @type {HTMLElement[]} */
  #sections = [];
  #shape = "";
  #openedAt = 0;
  #ask;

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
    this.#element.addEventListener("click", (event) => this.#click(event));
    this.#element.addEventListener("input", (event) => this.#input(/** @type {HTMLInputElement} */ (event.target)));
    this.#element.addEventListener("keydown", (event) => this.#key(event));
    // A phone's back button closes a dialog without any key.
    this.#element.addEventListener("close", () => {
      if (this.#shape && !this.#element.open) this.#ask("cancel");
    });
  }

  /** @param {Dialog | null} dialog */
  draw(dialog) {
    const element = this.#element;
    if (!isStale(element, dialog)) return;
    const shape = dialog ? JSON.stringify([dialog.name, dialog.sections.map(({ kind, pane }) => [kind, pane])]) : "";
    const isNew = shape !== this.#shape;
    this.#shape = shape;
    if (isNew) element.close();
    if (!dialog) return;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const focusedSection = this.#sections.findIndex((section) => section.contains(focused));
    const focusedButton = [...byId("buttons").children].indexOf(focused);
    if (isNew) this.#begin(dialog);
    setText(byId("dialog-title"), dialog.title);
    dialog.sections.forEach((section, index) => this.#update(index, section));
    if (isStale(byId("buttons"), dialog.buttons)) byId("buttons").replaceChildren(...dialog.buttons.map(drawButton));
    if (isNew) this.#open(dialog);
    else if (!focused.isConnected) {
      const section = this.#sections[focusedSection];
      const again =
        section?.querySelector(`[aria-current]`) ?? section?.querySelector(`[data-number="${focused.dataset.number}"]`);
      focusOn(again ?? byId("buttons").children[focusedButton]);
    }
    this.#letTabReachWhatScrolls();
  }

  /** @param {Dialog} dialog */
  #begin(dialog) {
    const panes = [make("div", { class: "pane" }), make("div", { class: "pane" })];
    this.#sections = dialog.sections.map((section) => panes[section.pane].appendChild(make("div")));
    byId("panes").replaceChildren(...panes);
    this.#element.dataset.name = dialog.name;
    this.#element.classList.toggle("docked", dialog.docked);
    this.#element.classList.toggle(
      "two-panes",
      dialog.sections.some((section) => section.pane),
    );
    const kinds = dialog.sections.map((section) => section.kind);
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
    const [element, scrolled] = [drawSection(section), old.scrollTop];
    isStale(element, section);
    old.replaceWith(element);
    this.#sections[index] = element;
    element.scrollTop = scrolled;
    // Tab stops once in a long list, and the arrows go on from there.
    const current = element.matches(SELECTABLE) && element.querySelector("[aria-current]");
    for (const button of current ? element.querySelectorAll("button") : [])
      button.tabIndex = button === current ? 0 : -1;
    if (current) current.scrollIntoView({ block: "nearest" });
  }

  /** @param {Dialog} dialog */
  #open(dialog) {
    const element = this.#element;
    this.#openedAt = performance.now();
    if (dialog.docked) element.show();
    else element.showModal();
    element.querySelector(".list [aria-current]")?.scrollIntoView({ block: "center" });
    // A phone's keyboard would cover the list that is to be searched.
    const typing = matchMedia("(pointer: coarse)").matches ? ".entry input" : ".entry input, .search input";
    const choices = dialog.docked
      ? []
      : [typing, ".menu button", ".calendar [aria-current]", ".list [aria-current]", ".default", "button"];
    focusOn(choices.map((choice) => element.querySelector(choice)).find(Boolean) ?? byId("dialog-title"));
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
    if (event.detail > 1 && event.timeStamp - this.#openedAt < SETTLING_MILLISECONDS) return;
    const { left, right, top, bottom } = this.#element.getBoundingClientRect();
    const outside = event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom;
    if (event.target === this.#element && outside) this.#ask("cancel");
    if (!button) return;
    // In a list, the first press selects a line and the second chooses it.
    const selects = button.closest(SELECTABLE) && !button.ariaCurrent && !("turns" in button.dataset);
    if (selects) this.#ask("select", { item: Number(button.dataset.number) });
    else this.#choose({ item: Number(button.dataset.number) });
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
  if (element instanceof HTMLElement) element.focus();
}
