"""The published contract, through Tk's own events. It needs a display."""

from spider_tk import SIGNS, Window

from spidercore_table import testing

SUITS = {sign: suit for suit, sign in SIGNS.items()}


def drag(window, start, end):
    for spot, event in ((start, "<ButtonPress-1>"), (end, "<ButtonRelease-1>")):
        x, y, *_ = window.felt.coords(next(item for item, each in window.spots.items() if each == spot))
        window.felt.event_generate(event, x=round(x) + 40, y=round(y) + 4)


def press(frame, words):
    next(widget for widget in frame.winfo_children() if words in widget["text"].lower()).invoke()


def drive(table, script):
    window = Window(table)
    window.update()
    for entry in script:
        if entry in ("deal", "undo", "redo"):
            press(window.bar, entry)
        elif "x" in entry:
            source, target, count = entry.replace("x", "-").split("-")
            drag(window, (source, int(count)), (target, 0))
        else:
            press(window.bar, "actions")
            if window.dialog and window.dialog.name == "actions":
                press(window.panel, entry)
    cards = {}
    for item, (place, _) in window.spots.items():
        if window.felt.type(item) == "text":
            label = window.felt.itemcget(item, "text")
            cards.setdefault(place, []).append(label[:-1].replace("10", "T") + SUITS[label[-1]])
    message = window.message["text"]
    window.destroy()
    return cards, message


def test_the_frontend_keeps_the_contract():
    assert testing.check(drive) is None
