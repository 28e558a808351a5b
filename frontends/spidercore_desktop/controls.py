"""From pygame's events to the table's commands."""

import re
from string import ascii_lowercase

import pygame
from pygame.event import Event

from spidercore_desktop import toolbar
from spidercore_desktop.app import App
from spidercore_desktop.geometry import Point
from spidercore_table.views import View

_DOUBLE_CLICK = 0.5
_NO_CLICK: tuple[float, Point, object] = (-1.0, (0, 0), None)
_FIRST_REPEAT, _NEXT_REPEAT = 0.4, 0.09


def _modifiers(event: Event) -> int:
    """An event that a host has made itself may have only its key."""
    return getattr(event, "mod", 0)


def _means_something(key: str, view: View) -> bool:
    """Every other key is left to the host."""
    piles = {pile.place[0] for pile in view.piles}
    is_of_the_hand = re.fullmatch(r"left|right|up|down|space|enter|escape|(shift\+)?\d", key) or key in piles
    return bool(is_of_the_hand) or any(key in offer.keys for offer in view.commands)


def _key_name(event: Event) -> str:
    """A key as the table names it, such as "ctrl+shift+z"."""
    held, place = _modifiers(event), getattr(event, "scancode", 0)
    control, shift = held & (pygame.KMOD_CTRL | pygame.KMOD_GUI), held & pygame.KMOD_SHIFT
    name = "enter" if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) else pygame.key.name(event.key)
    # Digits go by their place on the keyboard, and so do Cyrillic and Greek letters, which pygame cannot name.
    if pygame.KSCAN_1 <= place <= pygame.KSCAN_0:
        name = "1234567890"[place - pygame.KSCAN_1]
    elif not name and pygame.KSCAN_A <= place <= pygame.KSCAN_Z:
        name = ascii_lowercase[place - pygame.KSCAN_A]
    if shift and (control or name.isdigit() or name == "tab"):
        name = f"shift+{name}"
    return f"ctrl+{name}" if control else name


class Controls:
    """pygame's own key repeat is left off, since it goes on through a stall, after the key is up."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._last_click = _NO_CLICK
        self._held_key: tuple[str, float] | None = None
        self._keys_down: set[int] = set()

    def handle(self, event: Event) -> bool:
        """Returns whether the event meant anything."""
        app = self._app
        if event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
            self._held_key = None
            self._keys_down.clear()
            app.do("pause", paused=event.type == pygame.WINDOWFOCUSLOST)
        elif event.type == pygame.DROPFILE:
            app.do("open", path=event.file)
        elif event.type == pygame.KEYDOWN:
            return self._key_down(event)
        elif event.type == pygame.KEYUP:
            self._held_key, was_ours = None, event.key in self._keys_down
            self._keys_down.discard(event.key)
            return was_ours
        elif event.type == pygame.TEXTINPUT and app.panel:
            app.panel.type(event.text)
        elif event.type == pygame.MOUSEWHEEL and app.panel:
            app.panel.hover(app.pointer.at, event.y)
        elif event.type == pygame.MOUSEMOTION:
            app.pointer.move(app.board, app.geometry, event.pos)
            if app.panel:
                app.panel.hover(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            return self._right_click()
        else:
            return False
        return True

    def _right_click(self) -> bool:
        """In a game with no use for it, it is left to the host."""
        app = self._app
        if is_ours := not app.panel and any(offer.name == "send-up" for offer in app.view.commands):
            app.do("choose", button="send-up")
        return is_ours

    def repeat(self) -> bool:
        """Act on a key that is still held, if it is time. Call it only when no event is waiting."""
        if self._held_key is None or self._app.now < self._held_key[1]:
            return False
        name = self._held_key[0]
        self._held_key = name, self._app.now + _NEXT_REPEAT
        self._key(name)
        return True

    def _press(self, point: Point) -> None:
        app, (when, where, panel) = self._app, self._last_click
        near = max(abs(point[0] - where[0]), abs(point[1] - where[1])) < 8 * app.geometry.unit
        twice = near and app.now - when < _DOUBLE_CLICK
        # A third click is timed from the first, so that steady clicking on one spot is not all passed over.
        self._last_click = when if twice else app.now, point, app.panel
        # The second half of a double click must not land on a dialog that the first half opened or closed.
        if twice and panel is not app.panel:
            return
        is_beside_a_keypad = (
            app.panel and app.geometry.under_a_keypad and not app.panel.rect.collidepoint(point)
        )
        if is_beside_a_keypad and not app.geometry.bar.collidepoint(point):
            self._point_at(point)
        elif app.panel and not is_beside_a_keypad:
            app.panel.click(point, twice)
        elif app.geometry.bar.collidepoint(point):
            for offer, rect in toolbar.arrange(app.view, app.geometry, app.style).buttons:
                if rect.collidepoint(point) and not (twice and offer.name in ("actions", "finish")):
                    app.do("choose", button=offer.name)
        elif not (twice and self._counts_only_once(point)):
            if not app.geometry.card_at(app.board, point):
                app.do("let-go")
            app.pointer.press(app.board, app.geometry, point)

    def _point_at(self, point: Point) -> None:
        board, geometry, dialog = self._app.board, self._app.geometry, self._app.view.dialog
        if not (dialog and dialog.points):
            return
        if card := geometry.card_at(board, point):
            self._app.do("hold", source=board.places[card[0]], count=len(board.cards[card[0]]) - card[1])
        elif near := geometry.places_under(pygame.Rect((0, 0), geometry.card).move_to(center=point)):
            self._app.do("hold", source=board.places[near[0]])

    def _counts_only_once(self, point: Point) -> bool:
        """A double click must not deal again, or move the card that it has uncovered. Only a quick stock takes both."""
        app = self._app
        return not (
            app.view.deals_quickly and app.geometry.stock_area(app.board.deals_left + 1).collidepoint(point)
        )

    def _release(self, point: Point) -> None:
        if self._app.panel:
            self._app.panel.pressed = None
        elif self._app.pointer.release(self._app.board, self._app.geometry, point):
            self._last_click = _NO_CLICK  # A drag is not the first half of a double click.

    def _key_down(self, event: Event) -> bool:
        app, name = self._app, _key_name(event)
        if _modifiers(event) & pygame.KMOD_LALT or not (app.panel or _means_something(name, app.view)):
            return False
        # A host may have switched pygame's own repeat on.
        if not (event.key in self._keys_down and pygame.display.get_init() and pygame.key.get_repeat()[0]):
            self._keys_down.add(event.key)
            self._held_key = (name, app.now + _FIRST_REPEAT) if name in app.view.repeating_keys else None
            self._key(name)
        return True

    def _key(self, name: str) -> None:
        app = self._app
        if not app.panel or name in app.panel.dialog.keys:
            app.do("key", key=name)
        elif name == "ctrl+v":
            app.panel.type(app.clipboard.get_text() if app.clipboard else "")
        else:
            app.panel.key(name)
