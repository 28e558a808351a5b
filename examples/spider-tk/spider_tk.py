"""A whole frontend in Tk. It draws the table's view and sends it input, and knows no rule."""

import tkinter as tk
from contextlib import suppress
from functools import partial

from spidercore import Frontend, Game, Registry, SpiderError, hookimpl
from spidercore_table import Table
from spidercore_table.views import Dialog, Pile

SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class Window(tk.Tk):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.dialog, self.timer, self.released = table, None, "", ("", 0)
        self.bar, self.panel, self.message = tk.Frame(self), tk.Frame(self), tk.Label(self, wraplength=900)
        self.felt = tk.Canvas(self, width=900, height=560, background="#17603f", highlightthickness=0)
        for widget in (self.bar, self.felt, self.message):
            widget.pack(fill="both", expand=widget is self.felt)
        for offer in table.view().commands:
            if offer.name in ("menu", "deal", "undo", "redo", "hint", "follow", "actions"):
                press = partial(self.do, "choose", button=offer.name)
                tk.Button(self.bar, text=offer.label, command=press).pack(side="left")
        self.felt.bind("<ButtonPress-1>", lambda event: setattr(self, "pressed", self.spot(event)))
        self.felt.bind("<ButtonRelease-1>", self.drop)
        self.bind("<KeyPress>", self.key)
        self.bind("<KeyRelease>", lambda event: setattr(self, "released", (event.keysym, event.time)))
        self.draw()

    def do(self, command: str, **arguments: object) -> None:
        with suppress(SpiderError):  # A refusal is in the next view.
            self.table.do(command, **arguments)
        self.draw()

    def choose(self, number: int) -> None:
        self.do("choose", item=number, text=self.typed.get())

    def key(self, event: tk.Event) -> None:
        name = ("ctrl+" if int(event.state) & 4 else "") + event.keysym.lower().replace("return", "enter")
        # X repeats a held key as a release and a press at the same moment.
        if self.released != (event.keysym, event.time) or name in self.view.repeating_keys:
            self.do("key", key=name)

    def spot(self, event: tk.Event) -> tuple[str, int] | None:
        """The place under the pointer, and the number of cards from there to its free end."""
        under = self.felt.find_overlapping(event.x, event.y, event.x, event.y)
        return self.spots.get(under[-1]) if under else None

    def drop(self, event: tk.Event) -> None:
        if self.pressed and (released := self.spot(event)) and not self.dialog:
            source, count = self.pressed
            if released[0] == source:
                self.do("send", source=source, count=count)
            else:
                self.do("drop", source=source, target=released[0], count=count)

    def draw(self) -> None:
        self.view = view = self.table.view()
        self.title(" ".join([view.title, *(f"| {each.label} {each.value}" for each in view.counters)]))
        self.message["text"], self.spots = view.message, {}
        self.felt.delete("all")
        width = 900 // max(len(view.columns), len(view.piles))
        for top, piles in ((10, view.piles), (80 if view.piles else 10, view.columns)):
            for index, pile in enumerate(piles):
                self.draw_pile(pile, index * width + 4, top, min(width - 8, 80))
        if view.dialog != self.dialog:
            self.draw_dialog(view.dialog)
        self.after_cancel(self.timer or "none")
        self.timer = self.after(round(1000 * (view.due or 0)) + 10, self.draw)
        for event in view.events:
            if event.kind == "quit":
                self.quit()

    def draw_pile(self, pile: Pile, x: int, y: int, width: int) -> None:
        view, hint = self.view, self.view.hint
        pointed = [each for each in (view.held, view.cursor, hint and hint.cards) if each]
        marked = max((each.count for each in pointed if each.place == pile.place), default=0)
        edge = "yellow" if hint and hint.target == pile.place else "grey"
        box = partial(self.felt.create_rectangle, outline=edge, width=2)
        self.spots[box(x, y, x + width, y + 60, fill="#124c32")] = pile.place, 0
        for depth, card in enumerate(pile.cards):
            spot, face_up = (pile.place, len(pile.cards) - depth), card[0] != "<"
            paper = "#27496d" if not face_up else "#ffe9a0" if spot[1] <= marked else "white"
            self.spots[box(x, y, x + width, y + 60, fill=paper)] = spot
            if face_up:
                label, ink = (
                    card[0].replace("T", "10") + SIGNS[card[1]],
                    "red" if card[1] in "HD" else "black",
                )
                self.spots[self.felt.create_text(x + 4, y + 2, anchor="nw", text=label, fill=ink)] = spot
            y += 0 if pile.kind != "column" else 18 if face_up else 6

    def draw_dialog(self, dialog: Dialog | None) -> None:
        """Every line that can be chosen is a button, and long lists go on in another column."""
        self.panel.destroy()
        self.dialog, self.panel, self.typed = dialog, tk.Frame(self, borderwidth=8), tk.StringVar()
        if dialog is None:
            return
        self.panel.place(relx=0.5, rely=0.9, anchor="s")
        rows = [(section.kind, item) for section in dialog.sections for item in section.items[:40]]
        for index, (kind, item) in enumerate([*rows, *(("button", item) for item in dialog.buttons)]):
            words = f"{item.label}  {item.value}".strip()
            if item.number:
                widget = tk.Button(self.panel, text=words, pady=0, command=partial(self.choose, item.number))
            elif kind == "entry":
                widget = tk.Entry(self.panel, textvariable=self.typed)
            else:
                widget = tk.Label(self.panel, text=words, wraplength=280)
            widget.grid(row=index % 16, column=index // 16, sticky="ew")


def play(game: Game | None, registry: Registry) -> None:
    with Table(registry, game) as table:
        Window(table).mainloop()


@hookimpl
def spider_frontends() -> list[Frontend]:
    return [Frontend("tk", play, description="A small window, in Tk.")]
