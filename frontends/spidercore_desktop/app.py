"""The desktop game's state: the table, what the player is doing, and what is being said."""

from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from spidercore import DEAL, Game, IllegalMove, Move, SpiderError
from spidercore_desktop import celebration
from spidercore_desktop.commands import actions
from spidercore_desktop.dialog import Dialog
from spidercore_desktop.geometry import Geometry, Point
from spidercore_desktop.pointer import Pointer
from spidercore_desktop.scene import Scene
from spidercore_desktop.screens import general, starting
from spidercore_desktop.sound import Sounds
from spidercore_desktop.style import Style
from spidercore_desktop.theme import THEMES
from spidercore_table.coach import Coach
from spidercore_table.commands import Commands
from spidercore_table.cursor import Cursor
from spidercore_table.table import Table

_PLAY_OUT_SECONDS = 0.3


class App:
    """Input changes it through `attempt`, `update` brings it up to date, and a `View` draws it."""

    def __init__(self, table: Table, coach: Coach, size: Point) -> None:
        self.table, self.coach, self.size = table, coach, size
        self.commands = Commands(table, coach, actions(self))
        self.pointer, self.cursor, self.scene, self._sounds = Pointer(), Cursor(), Scene(), Sounds()
        self.dialog: Dialog | None = None
        self.message: object = None
        self.is_refusal = False
        self.marked: list[int] = []
        self.won_at: float | None = None
        self.folder = Path.home()
        self.running, self.full_screen, self.focused = True, False, True
        self.now = self._next_move_at = 0.0
        self.geometry = self._measure()
        self._queue: deque[Move] = deque()
        self._shown: tuple[object, Game] | None = None
        if table.first_visit:
            self.open(starting.welcome)

    @property
    def game(self) -> Game:
        """The game on show: the player's, or one being replayed."""
        return self.dialog.view() if self.dialog and self.dialog.view else self.table.game

    @property
    def style(self) -> Style:
        return Style(THEMES[self.table.settings["table"]], self.geometry.unit, self.table.translate)

    @property
    def celebrating(self) -> bool:
        return (
            self.won_at is not None
            and self.now < self.won_at + celebration.SECONDS
            and self.table.settings["motion"]
        )

    @property
    def animating(self) -> bool:
        return self.scene.busy(self.now) or self.celebrating or bool(self._queue)

    def attempt(self, action: Callable[[], object]) -> None:
        """Do something that the player asked for. A refusal is shown, with its reason."""
        try:
            action()
        except SpiderError as error:
            self.message, self.is_refusal = error, True
            self._sound("refusal")

    def play(self, moves: Iterable[Move]) -> None:
        for move in moves:
            try:
                self.table.play(move)
            except IllegalMove:
                position = self.table.game.position
                if move == DEAL and position.stock:
                    self.marked = [index for index, column in enumerate(position.columns) if not column]
                raise

    def play_out(self, moves: Iterable[Move]) -> None:
        self._queue = deque(moves)

    def interrupt(self) -> None:
        """The player has pressed something: stop playing for them, and clear the last refusal."""
        self._queue.clear()
        self.marked = []
        if self.is_refusal:
            self.message, self.is_refusal = None, False

    def let_go(self) -> None:
        carried, self.cursor.held = self.pointer.carried, None
        self.pointer.cancel()
        if carried:
            self.fly_home()

    def fly_home(self) -> None:
        if self.table.settings["motion"]:
            self.scene.release(self.geometry, self.now)

    def open(self, screen: Callable[["App"], Dialog]) -> None:
        self.let_go()
        self.dialog = screen(self)

    def close(self) -> None:
        self.dialog = None

    def closing(self, action: Callable[[], object], first: bool = False) -> Callable[[], None]:
        """An action that closes the dialog if it succeeds; or `first`, since it may open another."""

        def run() -> None:
            if first:
                self.close()
            action()
            if not first:
                self.close()

        return run

    def toggle_full_screen(self) -> None:
        self.full_screen = not self.full_screen

    def quit(self) -> None:
        self.running = False

    def update(self, now: float) -> None:
        """Catch up with the clock, the coach and the game."""
        self.now, table = now, self.table
        self.attempt(self.coach.poll)
        if self._queue and now >= self._next_move_at:
            self._next_move_at = now + _PLAY_OUT_SECONDS
            self.attempt(lambda: self.play([self._queue.popleft()]))
        geometry = self._measure()
        if (geometry.size, geometry.lefts, geometry.strip) != (
            self.geometry.size,
            self.geometry.lefts,
            self.geometry.strip,
        ):
            self.geometry = geometry
            self.pointer.cancel()
            self.scene.settle()
        self._follow_game()
        if notices := table.take_notices():
            self.message, self.is_refusal = notices, False
        table.pause(self.dialog is not None or not self.focused)
        if self.dialog:
            self.dialog.arrange(self.style, self.size)

    def _measure(self) -> Geometry:
        return Geometry(self.size, len(self.game.position.columns), self.table.settings["large_print"])

    def _follow_game(self) -> None:
        """Notice any change of position, whatever made it, so that no path can miss a run or a win."""
        game, live = self.game, self.game is self.table.game
        owner = self.table.record if live else self.dialog
        if self._shown and self._shown[0] is owner and self._shown[1].position is game.position:
            return
        before = self._shown[1] if self._shown and self._shown[0] is owner else None
        self._shown = owner, game.copy()
        self.pointer.cancel()
        self.cursor.reset(game)
        self.scene.show(game.position, len(game.runs), self.geometry, self.now, fresh=before is None)
        if not self.table.settings["motion"]:
            self.scene.settle()
        self.won_at = None
        if not self.is_refusal and not (live and (self.coach.plan or self._queue)):
            self.message = None
        if live:
            self.attempt(lambda: self._react(before, game))

    def _react(self, before: Game | None, game: Game) -> None:
        if trouble := self.table.trouble():
            self.table.notices.append(trouble)
        if before is None:
            self._queue.clear()
        elif game.status == "won":
            self.won_at = self.now
            self._sound("win")
            self.open(general.win)
        elif game.tally.undos > before.tally.undos:
            self._sound("undo")
        elif len(game.runs) > len(before.runs):
            self._sound("run")
        else:
            self._sound("deal" if game.tally.deals > before.tally.deals else "move")

    def _sound(self, name: str) -> None:
        if self.table.settings["sound"]:
            self._sounds.play(name)
