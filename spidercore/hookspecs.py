"""Every rules hook. These docstrings are the contracts, and `docs/hooks.md` is made from them.

To add a hook, declare it here and ask it in `rules.py`. The host checks answers by the return annotation.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal

import pluggy

from spidercore.cards import Card
from spidercore.events import Event
from spidercore.layout import Layout
from spidercore.moves import Action, Move
from spidercore.piles import Place, Transfer
from spidercore.position import Position
from spidercore.rules import Rules
from spidercore.tally import Tally

all_answers = pluggy.HookspecMarker("spidercore")
first_answer = all_answers(firstresult=True)

ColumnIndexes = Sequence[int]
RunLength = int
FollowUp = Sequence[Transfer]
Outcome = Literal[True] | str
Sentences = Mapping[str, str]
Opening = Position
Settings = Mapping[str, object]
Counters = Iterable[tuple[str, str, object]]
Marks = Mapping[Place | tuple[Place, int], str]


@first_answer
def spider_layout() -> Layout | None:
    """The pack, the side piles, and where each opening card goes. Every stack needs one."""


@first_answer
def spider_change(plugin: object) -> object | None:
    """A plugin to use in place of `plugin`, which lies beneath this one in the stack. Default: no change.

    This is how a house rule changes a block's parameter: return `attrs.evolve(plugin, passes=1)` if it is the block
    that you want. It is asked about each plugin beneath, once, when the stack is built.
    """


@first_answer
def spider_opening(cards: tuple[Card, ...], rules: Rules) -> Opening | None:
    """The position that a game starts from. `cards` is the shuffled pack. Default: `rules.layout.dealt(cards)`.

    Every card of the pack must be in the position. To take cards out of the game, put them in its `runs`.
    It is not asked for a game that starts from a position that the player has given.
    """


@first_answer
def spider_turns_up(place: Place, position: Position, rules: Rules, memory: Any) -> bool | None:
    """Does the face-down card on top of `place` turn face up now? Default: yes.

    If the answer is no, it is asked again after every move. The card cannot be moved or built on until it turns.
    """


@first_answer
def spider_conflict(rules: Rules) -> str | None:
    """Why this stack cannot work. Asked once, before any game starts."""


@first_answer
def spider_moves_together(card: Card, onto: Card, rules: Rules) -> bool | None:
    """Is `card`, lying on `onto` in a column, lifted along with it? Default: no.

    Asked once for each pair of face-up cards, and remembered.
    """


@first_answer
def spider_can_stack(card: Card, onto: Card | None, rules: Rules) -> bool | None:
    """May a group headed by `card` land on `onto` in a column (`None`: an empty column)? Default: no.

    Asked once for each pair of face-up cards, and remembered.
    """


@first_answer
def spider_accepts(
    card: Card, onto: Card | None, target: Place, move: Move, position: Position, rules: Rules, memory: Any
) -> bool | str | None:
    """Does `target` take a group headed by `card` on its free card `onto`? `True`, or the reason why not.

    Asked for columns and for side piles, about cards that can be lifted.
    Answers are remembered, unless some plugin takes `position` or `memory`.
    Default: a column goes by `spider_can_stack`, and a side pile takes nothing.
    """


@first_answer
def spider_can_deal(position: Position, rules: Rules, memory: Any) -> bool | str | None:
    """`True` if the player may deal, or the reason why not. Default: yes.

    Asked only while the stock has cards.
    """


@first_answer
def spider_veto(position: Position, move: Move, rules: Rules, memory: Any) -> str | None:
    """A reason to forbid a move, or a deal, that is otherwise legal. It is not asked about actions."""


@all_answers
def spider_actions(position: Position, rules: Rules, memory: Any) -> Iterable[Action]:
    """The actions that this plugin offers here. Every plugin is asked, and the answers are joined.

    Of two with one name, the one from higher in the stack holds.
    """


@first_answer
def spider_deal_targets(position: Position, rules: Rules, memory: Any) -> ColumnIndexes | None:
    """The indexes of the columns that the next deal reaches, in order. Default: all of them.

    The deal stops early if the stock runs out.
    """


@first_answer
def spider_deal(position: Position, rules: Rules, memory: Any) -> Sequence[Transfer] | None:
    """The transfers that the next deal makes. Default: one card to each of `spider_deal_targets`."""


@first_answer
def spider_completed(cards: tuple[Card, ...], rules: Rules) -> RunLength | None:
    """How many cards at the free end of a column make a finished run. Default: 0.

    `cards` are the face-up cards at that end, the free one last. There is at least one.
    """


@first_answer
def spider_runs_stay() -> bool | None:
    """Does a finished run stay in its column, until a transfer takes it? Default: no, it leaves at once."""


@first_answer
def spider_follow_up(
    position: Position, move: Move, events: tuple[Event, ...], rules: Rules, memory: Any
) -> FollowUp | None:
    """Transfers that follow a move, a deal or an action by themselves, as part of it. Default: none.

    Asked once the table has settled, and again after each answer, until there is none.
    `events` is all that has happened in this move so far. An empty list is no opinion.
    """


@first_answer
def spider_remember(
    memory: Any, position: Position, move: Move, events: tuple[Event, ...], rules: Rules
) -> Hashable:
    """This plugin's memory after a move, a deal or an action: any hashable value, or `None` to forget.

    Each plugin is asked for its own, once the move is complete. `position` and `events` are masked,
    so a memory cannot hold a card that the player has not seen.
    """


@first_answer
def spider_is_won(position: Position, rules: Rules, memory: Any) -> bool | None:
    """Is the game won? Default: when every card has left the table."""


@first_answer
def spider_outcome(position: Position, tally: Tally, rules: Rules, memory: Any) -> Outcome | None:
    """`True` if the game is won, or a sentence that says why it is lost. Default: `spider_is_won` decides.

    It is asked about the live game, so it may read the clock in `tally`. A lost game is stuck: no move is legal,
    though an undo may be. A solver follows it, but as if no time had passed.
    """


@first_answer
def spider_dead_end(position: Position, rules: Rules, memory: Any) -> str | None:
    """Why the game can no longer be won, where the rules alone make that certain."""


@first_answer
def spider_progress(position: Position, rules: Rules, memory: Any) -> int | None:
    """How near the win is, for a solver and its hints: higher is nearer. Default: the solver's own guess.

    That guess knows runs, wins in place and foundations. Answer only for a game with another goal.
    """


@first_answer
def spider_score(position: Position, tally: Tally, rules: Rules, memory: Any) -> int | None:
    """The score. Default: 0."""


@first_answer
def spider_low_score_wins() -> bool | None:
    """Is a lower score the better one? Default: no."""


@first_answer
def spider_can_undo(tally: Tally, rules: Rules, memory: Any) -> bool | str | None:
    """`True` if the player may undo the last move, or the reason why not. Default: yes."""


@all_answers
def spider_model(rules: Rules) -> Settings:
    """What this plugin's other hooks do, as settings that a solver understands, such as `{"passes": 3}`.

    It changes no rule. It lets a solver use a fast search, and prove that a game is lost.
    [The solver's page](solver.md#getting-a-fast-engine) lists the settings, and `spider check` tests that they are true.
    """


# The rest only tell the player something. No game depends on them, and each gets the masked position.


@all_answers
def spider_describe(rules: Rules) -> Sentences:
    """A sentence for each topic that this plugin decides, such as `{"empty": "Only a King fills an empty column."}`.

    It replaces what the plugins beneath say on that topic, and an empty one removes that. To add to what they say,
    put a plus before the topic, as in `"+build"`. The topics are `goal`, `build`, `move`, `empty`, `deal`,
    `deal-when`, `piles` and `score`, in that order, and then any others.
    """


@all_answers
def spider_counters(position: Position, tally: Tally, rules: Rules, memory: Any) -> Counters:
    """Counters to keep on show, each a tuple `(name, label, value)`. The value is shown as text.

    Of two with one name, the one from higher in the stack holds. One named `score` replaces the score's text.
    """


@all_answers
def spider_marks(position: Position, rules: Rules, memory: Any) -> Marks:
    """Short texts to show on the table: for `(place, index)` on that card, and for a place on its empty space.

    An index counts from the covered end, or if it is negative from the free end. A card shows about three letters.
    Of two marks on one card, the one from higher in the stack holds.
    """


@first_answer
def spider_explain(position: Position, move: Move, rules: Rules, memory: Any) -> str | None:
    """Your own words for a move in a hint, such as "Discard the 4 of clubs", with no full stop.

    `position` is the one before the move. Default: the solver says which card goes where.
    """
