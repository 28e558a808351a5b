"""Transactions on the player's database, which never fail for the disk's sake."""

import os
import sqlite3
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from math import inf
from pathlib import Path
from typing import NamedTuple, TypeVar

from spidercore import Message, SpiderError
from spidercore_table.storage import backup, damage, disk, recovery, schema

_T = TypeVar("_T")
Work = Callable[[sqlite3.Connection], _T]

_FAILURES = sqlite3.DatabaseError, OSError, UnicodeDecodeError, schema.Newer
# Enough for the file, the file opened again, a recovered file, a copy in memory, and an empty stand-in.
_MOST_TRIES = 5
_SECONDS_BETWEEN_TRIES, _SECONDS_TO_BE_SURE = 1, 60
_MOST_LASTING_CHANGES = 1000


def home() -> Path:
    """The folder for the player's data."""
    if folder := os.environ.get("SPIDERCORE_HOME"):
        return Path(folder)
    import platformdirs

    return platformdirs.user_data_path("spidercore", appauthor=False)


class _Change(NamedTuple):
    make: Work[object]
    lasting: bool


class Database:
    """While the file is out of reach, a database in memory stands in for it, and `warn` has said so.

    Nothing is ever merged from the one into the other. Each change is kept as a function, and is simply made
    again on whatever file is opened next: the same one come back, a new one, or one recovered from damage.
    """

    def __init__(self, warn: Callable[[str], None], path: Path | None = None) -> None:
        self._path, self._warn = (path or home() / "spider.db").absolute(), warn
        self._changes: dict[Hashable, _Change] = {}
        self._file: sqlite3.Connection | None = None
        self._identity: int | None = None
        self._stand_in = _empty() if str(path) == ":memory:" else None
        self._next_try: float | None = None  # When to try the file again, if a stand-in is waiting for it.
        self._patrol: backup.Patrol | None = None
        self._unchecked: set[str] = set()
        self._held: sqlite3.Connection | None = None  # The one that `one_transaction` has begun on.
        self._has_changed = self._said_it_fails = False
        self._said_it_works_at, self._say_it_works_at = -inf, inf

    def read(self, query: Callable[..., _T], *arguments: object, trusting: str = "") -> _T:
        """Call `query(connection, *arguments)` in a transaction.

        A large file is not checked before it is used, so a query whose figures are shown names the table that it
        is `trusting`.
        """

        def work(connection: sqlite3.Connection) -> _T:
            if trusting in self._unchecked:
                damage.check(connection, [trusting])
                self._unchecked.remove(trusting)
            return query(connection, *arguments)

        return self._run(work, "BEGIN")

    def write(
        self, about: Hashable, change: Callable[..., object], *arguments: object, lasting: bool = False
    ) -> None:
        """Call `change(connection, *arguments)` in a transaction. It supersedes any change `about` the same thing.

        The change is kept until it has reached the file. A `lasting` one is kept after that too, in case the file
        is then deleted or damaged, so making it twice must do no harm.
        """

        def work(connection: sqlite3.Connection) -> None:
            change(connection, *arguments)

        self._run(work, "BEGIN IMMEDIATE")
        self._has_changed = True
        self._changes.pop(about, None)
        if self._next_try is not None or (lasting and self._file):
            self._changes[about] = _Change(work, lasting)
        if self._file and len(self._changes) > _MOST_LASTING_CHANGES:
            del self._changes[next(iter(self._changes))]

    @contextmanager
    def one_transaction(self) -> Iterator[None]:
        """All that is written in this block is stored together, and no other program writes meanwhile."""

        def hold(connection: sqlite3.Connection) -> None:
            self._held = connection

        self._run(hold, "BEGIN IMMEDIATE")
        try:
            yield
        finally:
            held, self._held = self._held, None
            try:
                if held and held in (self._file, self._stand_in):
                    held.commit()
            except _FAILURES as error:
                self._do_without_the_file(error)  # The lasting changes are made again.

    def erase(self, change: Work[object]) -> None:
        """Make a change that removes something, which neither earlier changes nor the backup may bring back."""
        self.write(object(), change)
        if self._file:
            self._changes.clear()
            backup.discard(self._path)
        else:
            self._changes = {about: each._replace(lasting=False) for about, each in self._changes.items()}

    def catch_up(self, eagerly: bool = False) -> None:
        """Go back to the file, if it was out of reach and no longer is; or on to another that has taken its place."""
        if self._file and not self._is_the_same_file():
            self.read(schema.version)
        is_due = self._next_try is not None and (eagerly or time.monotonic() >= self._next_try)
        if is_due and self._return_to_the_file(wait=0):
            # A disk that is nearly full fails again at the next move, so good news is believed only once in a while.
            is_doubtful = time.monotonic() < self._said_it_works_at + _SECONDS_TO_BE_SURE
            self._say_it_works_at = time.monotonic() + is_doubtful * _SECONDS_TO_BE_SURE
        if self._file and time.monotonic() >= self._say_it_works_at:
            self._said_it_works_at, self._say_it_works_at, self._said_it_fails = time.monotonic(), inf, False
            self._warn(Message("Saving works again, and nothing was lost."))

    def close(self) -> None:
        if self._file and self._changes:
            self.catch_up()
        if self._next_try is not None:
            self._return_to_the_file(disk.LOCK_SECONDS)
        if self._file and self._has_changed and not self._patrol:
            with suppress(*_FAILURES):
                damage.check(self._file)
                backup.make(self._file, self._path)
        self._close_the_file()
        if self._stand_in:
            self._stand_in.close()

    def _run(self, work: Work[_T], begin: str) -> _T:
        """Whatever is wrong with the file, the work is done: on a recovered file, or else on a stand-in."""
        has_recovered = False
        for _ in range(_MOST_TRIES):
            connection = self._stand_in
            try:
                connection = connection or self._open_file(disk.LOCK_SECONDS)
                return self._in_a_transaction(connection, begin, work)
            except _FAILURES as error:
                failure, self._held = error, None
            if connection and _is_our_mistake(failure):
                self._close_the_file()  # Opening it again checks whether the file is to blame after all.
            elif self._stand_in:
                self._use_a_stand_in(_empty())  # It was a copy of a large file, damage and all.
            elif not has_recovered and self._recover(failure):
                has_recovered = True
            else:
                self._do_without_the_file(failure)
        raise SpiderError(
            Message("Your saved games cannot be used: {failure}.", failure=failure)
        ) from failure

    def _in_a_transaction(self, connection: sqlite3.Connection, begin: str, work: Work[_T]) -> _T:
        if connection is self._held:
            return work(connection)
        try:
            connection.execute(begin)
            schema.version(connection)  # A later release may have upgraded it meanwhile.
            result = work(connection)
            if connection is not self._held:
                connection.commit()
        except BaseException:
            connection.rollback()
            raise
        return result

    # The file

    def _open_file(self, wait: float) -> sqlite3.Connection:
        if self._patrol and self._patrol.found_damage:
            raise damage.Damaged
        if self._file and self._is_the_same_file():
            return self._file
        self._close_the_file()
        has_gone = self._identity is not None and disk.identity(self._path) is None
        file = self._open_afresh(wait)
        if has_gone:
            gone = Message(
                "{path} has gone. A new one holds the games that you have just played.", path=self._path
            )
            self._warn(gone)
        return file

    def _is_the_same_file(self) -> bool:
        """Is the open file still the one at its path? Within `one_transaction`, that is asked only at the start."""
        return self._file is self._held or disk.identity(self._path) == self._identity

    def _open_afresh(self, wait: float) -> sqlite3.Connection:
        size = damage.check_size(self._path)
        is_large = size > damage.SMALL_FILE and not disk.IN_A_BROWSER
        with (file := disk.open_file(self._path, wait)):
            self._file = file
            file.execute("BEGIN")
            damage.check_tables(file)
            if not is_large:
                damage.check(file)
        self._file = file = disk.with_a_journal(file, self._path, wait)
        schema.migrate(file)
        if is_large:
            damage.check(file, ["settings", "challenges", "seen"])
            self._unchecked, self._patrol = {"games", "results"}, backup.Patrol(self._path)
        elif size and backup.is_due(self._path):
            backup.make(file, self._path)
        if self._changes or self._stand_in:
            self._make_the_changes(file)
            self._changes = {about: each for about, each in self._changes.items() if each.lasting}
        self._identity = disk.identity(self._path)
        return file

    def _make_the_changes(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for change in self._changes.values():
                change.make(connection)
            # This writes even if there is no change, and so shows that writing works.
            connection.execute(f"PRAGMA user_version = {schema.version(connection)}")

    def _close_the_file(self) -> None:
        if self._patrol:
            self._patrol.stop()
        if self._file:
            with suppress(sqlite3.Error):
                self._file.close()
        self._file, self._patrol, self._unchecked = None, None, set()

    def _recover(self, error: Exception) -> bool:
        """Returns whether the error came of damage, and a new file is now in the place of the damaged one."""
        self._close_the_file()
        try:
            if not (damage.is_damage(error) or damage.is_in_the_header(error, self._path)):
                return False
            kept = recovery.replace(self._path)
        except _FAILURES:
            return False
        self._warn(
            Message(
                "Your saved games were damaged. All that could be read is carried over, but some games or results "
                "may be missing. The damaged file is kept as {path}.",
                path=kept,
            )
        )
        return True

    # The stand-in

    def _do_without_the_file(self, error: Exception) -> None:
        self._close_the_file()
        if isinstance(error, schema.Newer):
            self._use_a_stand_in(_empty())
            self._warn(
                Message(
                    "Your data is from a newer spidercore, and is left untouched. This game is not saved."
                )
            )
            return
        self._use_a_stand_in(_copy_of(self._path) or _empty())
        self._next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES
        self._say_it_works_at = inf
        if self._said_it_fails:
            return
        self._said_it_fails = True
        self._warn(
            Message(
                "Cannot write to {path} ({error}). Play goes on, but is not saved until that is mended.",
                path=self._path,
                error=Message("it is damaged") if damage.is_damage(error) else error,
            )
        )

    def _use_a_stand_in(self, connection: sqlite3.Connection) -> None:
        if self._stand_in:
            self._stand_in.close()
        self._stand_in = connection
        with suppress(*_FAILURES):  # The changes are still kept for the file.
            self._make_the_changes(connection)

    def _return_to_the_file(self, wait: float) -> bool:
        """Returns whether the file is in use again, with every change made."""
        assert self._stand_in
        for may_recover in (True, False):
            try:
                self._open_file(wait).execute(f"PRAGMA busy_timeout = {round(1000 * disk.LOCK_SECONDS)}")
            except _FAILURES as error:
                if not (may_recover and self._recover(error)):
                    break
            else:
                self._stand_in.close()
                self._stand_in = self._next_try = None
                return True
        self._close_the_file()
        self._next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES
        return False


def _is_our_mistake(error: Exception) -> bool:
    """Such as a wrong query, which is no reason to give up a file."""
    codes = sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH
    return isinstance(error, sqlite3.ProgrammingError) or damage.code_of(error) in codes


def _empty() -> sqlite3.Connection:
    schema.migrate(connection := disk.connect(":memory:"))
    return connection


def _copy_of(path: Path) -> sqlite3.Connection | None:
    """A file in memory, as far as it can be read. In a read-only folder, only `immutable` can do without a lock."""
    for options in ("mode=ro", "immutable=1") if os.path.isfile(path) else ():
        memory = disk.connect(":memory:")
        try:
            is_small = damage.check_size(path) <= damage.SMALL_FILE
            with closing(disk.connect(disk.uri(path, options))) as file:
                file.execute("BEGIN")  # A backup would wait for ever for a lock that it does not yet hold.
                damage.check_tables(file)
                file.backup(memory)
            damage.check(memory, None if is_small else ["results"])
            schema.migrate(memory)
        except _FAILURES as error:
            memory.close()
            if damage.is_damage(error):
                with suppress(*_FAILURES):
                    return recovery.recovered(path, ":memory:")
        else:
            return memory
    return None
