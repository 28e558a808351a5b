"""A dialog on the screen: a title, one or two panes of widgets, and a row of buttons."""

from collections.abc import Callable

from pygame import Rect, Surface

from spidercore_desktop import images
from spidercore_desktop.figures import Calendar, Chart, Slider
from spidercore_desktop.geometry import Point
from spidercore_desktop.keypad import Keypad
from spidercore_desktop.listing import Listing
from spidercore_desktop.previews import Opening, Swatches
from spidercore_desktop.style import Style
from spidercore_desktop.widgets import Button, Entry, Heading, Text, Widget
from spidercore_table.views import Dialog, Item, Section

_FOCUS_STEPS = {"up": -1, "left": -1, "shift+tab": -1, "down": 1, "right": 1, "tab": 1}
_PANE_HEIGHT, _ROUND_THE_PANES = 440, 130
# Where a pane is too tall, these kinds shrink in turn, each no further than this.
_GIVING_WAY = (
    (("list", "menu"), 110),
    (("picture",), 90),
    (("calendar",), 190),
    (("text", "note"), 38),
    (("chart",), 60),
    (("facts",), 110),
    (("swatches",), 84),
)
_PLAIN_WIDGETS: dict[str, type[Widget]] = {
    "entry": Entry,
    "chart": Chart,
    "heading": Heading,
    "picture": Opening,
}


class Panel:
    """It keeps the focus, the scrolling and the typed text from one view of a dialog to the next."""

    def __init__(self, dialog: Dialog, do: Callable[..., object]) -> None:
        self.dialog, self._do = dialog, do
        self._sections = [self._widget(section) for section in dialog.sections]
        self.buttons = [Button(item, self._choose) for item in dialog.buttons]
        self.widgets: list[Widget] = [*self._sections, *self.buttons]
        self._stops = [widget for widget in self.widgets if widget.focusable]
        default = next((button for button in self.buttons if button.item.selected), self.buttons[0])
        self.focus = default if isinstance(self._stops[0], Button) else self._stops[0]
        self.rect = Rect()
        self._size: Point | None = None
        self.pressed: Widget | None = None

    def can_show(self, dialog: Dialog) -> bool:
        """Is this the same dialog, with other things to say?"""

        def shape(each: Dialog) -> object:
            return each.name, [section.kind for section in each.sections], len(each.buttons)

        return shape(dialog) == shape(self.dialog)

    def show(self, dialog: Dialog, style: Style, size: Point) -> None:
        self.dialog = dialog
        for widget, section in zip(self._sections, dialog.sections, strict=True):
            widget.show(section)
        for button, item in zip(self.buttons, dialog.buttons, strict=True):
            button.item = item
        self._arrange(style, size)

    def draw(self, surface: Surface, style: Style) -> None:
        blur = style.px(20)
        surface.blit(
            images.shadow(self.rect.size, blur, 130), (self.rect.left - blur, self.rect.top - blur // 2)
        )
        style.box(surface, style.theme.panel, self.rect, radius=14)
        style.box(surface, style.theme.raised, self.rect, 1, radius=14)
        if not self.dialog.docked:
            corner, width = (
                (self.rect.left + style.px(20), self.rect.top + style.px(18)),
                self.rect.width - style.px(40),
            )
            style.write(surface, self.dialog.title, 20, style.theme.ink, width, True, topleft=corner)
        for widget in self.widgets:
            widget.draw(surface, style, widget is self.focus)

    def key(self, key: str) -> None:
        # The arrows go from a search straight to its list, and Backspace from there to the search.
        searches = [widget for widget in self._sections if widget.section.kind == "search"]
        if searches and self.focus is searches[0] and key in ("up", "down"):
            self.focus = self._stops[1]
        if self.focus.key(key) or any(search.key(key) for search in searches):
            return
        if key in _FOCUS_STEPS:
            self.focus = self._stops[(self._stops.index(self.focus) + _FOCUS_STEPS[key]) % len(self._stops)]
        elif key == "enter":
            for button in [button for button in self.buttons if button.item.selected]:
                self._choose(button.item)

    def type(self, text: str) -> None:
        """Typing goes to a search wherever the focus is."""
        for widget in self._sections:
            if isinstance(widget, Entry) and (
                widget is self.focus or (widget.section.kind == "search" and text.strip())
            ):
                widget.type(text)

    def click(self, point: Point, twice: bool) -> None:
        self.pressed = next((widget for widget in self.widgets if widget.rect.collidepoint(point)), None)
        if widget := self.pressed:
            self.focus = widget if widget.focusable else self.focus
            widget.click(point, twice)

    def hover(self, point: Point, wheel: int = 0) -> None:
        if self.pressed:
            self.pressed.drag(point)
        for widget in self._sections:
            if isinstance(widget, Listing) and widget.rect.collidepoint(point):
                widget.scroll(-2 * wheel)
                if widget.hover(point):
                    self.focus = widget

    def _widget(self, section: Section) -> Widget:
        if section.kind in ("menu", "list", "facts"):
            return Listing(section, self._choose, lambda item: self._do("select", item=item.number))
        if section.kind == "calendar":
            return Calendar(section, self._choose, lambda item: self._do("select", item=item.number))
        if section.kind == "keypad":
            return Keypad(section, self._choose)
        if section.kind == "slider":
            return Slider(section, lambda to: self._do("seek", to=to))
        if section.kind == "swatches":
            return Swatches(section, lambda item: self._do("select", item=item.number))
        if section.kind == "search":
            return Entry(section, lambda text: self._do("search", text=text))
        return _PLAIN_WIDGETS.get(section.kind, Text)(section)

    def _choose(self, item: Item, step: int = 1) -> None:
        typed = "".join(widget.text for widget in self._sections if isinstance(widget, Entry))
        self._do("choose", item=item.number, text=typed, step=step)

    def _arrange(self, style: Style, size: Point) -> None:
        docked = self.dialog.docked
        gap, pad = style.px(4 if docked else 10), style.px(10 if docked else 20)
        narrowest = 0 if docked else style.px(84)
        widths = [max(narrowest, each.width(style)) for each in self.buttons]
        # A button keeps its greatest width, so that the others do not move when its label changes.
        widths = [
            max(width, button.rect.width) if size == self._size else width
            for width, button in zip(widths, self.buttons, strict=True)
        ]
        widths = _within(widths, size[0] - 2 * pad - gap * len(widths))
        self._size, row = size, sum(widths) + gap * (len(widths) - 1)
        tallest = min(style.px(_PANE_HEIGHT), size[1] - style.px(_ROUND_THE_PANES))
        left, top = pad, pad if docked else pad + style.px(38)
        panes = [[widget for widget in self._sections if widget.section.pane == pane] for pane in (0, 1)]
        panes, bottom = [pane for pane in panes if pane], top
        for widgets, width in zip(
            panes, _within(_widths(panes, style, row), size[0] - pad * (len(panes) + 1) - gap), strict=True
        ):
            y = top
            for widget, height in zip(widgets, _heights(widgets, style, width, gap, tallest), strict=True):
                widget.place(Rect(left, y, width, height), style)
                y = widget.rect.bottom + gap
            left, bottom = left + width + pad, max(bottom, y)
        width = max(left, row + 2 * pad)
        x, y = width - pad - row, bottom + gap // 2
        for button, each in zip(self.buttons, widths, strict=True):
            button.rect = Rect(x, y, each, style.px(28 if docked else 34))
            x += each + gap
        self.rect = Rect(0, 0, width, self.buttons[0].rect.bottom + pad)
        self.rect.center = size[0] // 2, size[1] // 2
        if docked:
            self.rect.bottom = size[1] - style.px(4)
        for widget in self.widgets:
            widget.rect.move_ip(self.rect.topleft)


def _within(widths: list[int], room: int) -> list[int]:
    return widths if sum(widths) <= room else [max(1, width * room // sum(widths)) for width in widths]


def _widths(panes: list[list[Widget]], style: Style, buttons: int) -> list[int]:
    if len(panes) == 1:
        return [
            max(
                buttons, min(style.px(700), max(style.px(420), *(widget.width(style) for widget in panes[0])))
            )
        ]
    only_menus = all(widget.section.kind in ("menu", "note") for pane in panes for widget in pane)
    return [style.px(each) for each in ((300, 300) if only_menus else (270, 430))]


def _heights(widgets: list[Widget], style: Style, width: int, gap: int, tallest: int) -> list[int]:
    """What each widget wants, or as near to that as fits."""
    heights = [widget.height(style, width) for widget in widgets]
    for kinds, least in _GIVING_WAY:
        for index, widget in enumerate(widgets):
            excess = sum(heights) + gap * (len(widgets) - 1) - tallest
            if excess > 0 and widget.section.kind in kinds:
                heights[index] = min(heights[index], max(style.px(least), heights[index] - excess))
    return heights
