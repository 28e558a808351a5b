"""Words that every frontend uses."""

from collections.abc import Sequence

from spidercore import Game, Message, Move, Registry, SpiderError, Variant
from spidercore_table.language import plain
from spidercore_table.statistics import duration
from spidercore_table.store import Record, Summary
from spidercore_table.table import Table

THINKING = Message("Thinking…")
COACH_WARNING = Message(
    "A hint sees only what you see. The others see the hidden cards, and mark a win as assisted."
)

KEYS = [
    (Message("Arrows"), Message("Point at a column, and at more or fewer of its cards")),
    (Message("Space"), Message("Pick up, or drop")),
    (Message("Enter"), Message("Send the cards to their best place")),
    ("1 ... 0", Message("Name a column to take from, then one to put on (Shift: 11 to 20)")),
    ("D", Message("Deal")),
    ("H", Message("Hint; again to play its next move")),
    ("Ctrl+Z, Ctrl+Y", Message("Undo, redo")),
    ("F2, F3", Message("New game, choose a variant")),
    ("F4, F5", Message("Statistics, options")),
    ("Ctrl+S, Ctrl+O", Message("Save, open")),
]


def title_of(name: str, table: Table) -> str:
    """The name of some rules, "variant + rule", with the variant's title if that is installed."""
    variant, plus, house_rules = name.partition(" + ")
    known = table.registry.variants.get(variant)
    return table.translate(known.title if known else variant) + plain(plus + house_rules)


def window_title(table: Table) -> str:
    return f"{title_of(table.game.rules.name, table)} - {table.translate(deal_label(table.game))}"


def figures(table: Table, game: Game) -> dict[str, str]:
    """The labels and values that stay on show. A game that is only being watched has no par and no time."""
    par, live = table.record.par, game is table.game
    found: dict[str, str] = {Message("Moves"): str(game.tally.moves)}
    if live:
        found[Message("Par")] = "-" if par is None else str(par)
    if table.settings["score"]:
        found[Message("Score")] = _score_of(game)
    if live and table.settings["clock"]:
        found[Message("Time")] = duration(game.tally.seconds)
    return found


def with_limitation(text: str, registry: Registry) -> str:
    """Add what to install, if the solver is not at full strength."""
    limitation = registry.solver().limitation()
    return Message("{text} {more}", text=text, more=limitation) if limitation else text


def summary_of(game: Summary, table: Table) -> tuple[str, str]:
    """When and what a stored game was, and how it stands."""
    state = (
        Message("Won, moves: {moves}", moves=game.moves)
        if game.won
        else Message("Unfinished, moves: {moves}", moves=game.moves)
    )
    return f"{game.when}    {title_of(game.name, table)}", table.translate(state)


def rules_of(variant: Variant, house_rules: Sequence[str], registry: Registry) -> list[str]:
    """The rules in words: the variant's, then those of the variants it builds on, then the house rules."""
    lines = [variant.description]
    while variant.base in registry.variants and len(lines) < 10:
        variant = registry.variants[variant.base or ""]
        lines.append(Message("Otherwise as {name}: {text}", name=variant.title, text=variant.description))
    for name in house_rules:
        if rule := registry.house_rules.get(name.partition("=")[0]):
            lines.append(Message("{name}: {text}", name=name, text=rule.description))
    return [line for line in lines if line]


def deal_label(game: Game) -> str:
    return Message("Deal {number}", number=game.deal) if game.deal else Message("From a position")


def against_par(record: Record) -> str | None:
    """How a win compares with the fewest moves that the solver found."""
    if record.par is None:
        return None
    over = record.game.tally.moves - record.par
    if not over:
        return Message("Level with par ({par}).", par=record.par)
    if over > 0:
        return Message("{count} over par ({par}).", count=over, par=record.par)
    return Message("{count} under par ({par}): you beat the solver!", count=-over, par=record.par)


def _score_of(game: Game) -> str:
    """For a display that must go on even if the scoring plugin fails. `Table.trouble` reports that."""
    try:
        return str(game.score)
    except SpiderError:
        return "?"


def won_in(game: Game) -> str:
    return Message("You won! Moves: {moves}. Score: {score}.", moves=game.tally.moves, score=game.score)


def spell(moves: Sequence[Move]) -> str:
    return " ".join(map(str, moves))
