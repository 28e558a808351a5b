"""Which engines serve a position."""

from collections.abc import Callable

from spidercore import Game, Position, Rules, Tally
from spidercore_solver.engines.generic.engine import GenericEngine
from spidercore_solver.engines.interface import Engine
from spidercore_solver.engines.patience.engine import PatienceEngine
from spidercore_solver.engines.spider.engine import SpiderEngine
from spidercore_solver.model.reading import model_of
from spidercore_solver.speed.choice import speed_for

_FAST_ENGINES: tuple[type[Engine], ...] = PatienceEngine, SpiderEngine
_HAS_ITS_OWN_MEASURE = "a plugin answers spider_progress, which only the generic engine follows"


def engines_for(
    rules: Rules,
    position: Position,
    *,
    for_hints: bool,
    wait: bool = True,
    say: Callable[[str], None] = lambda text: None,
) -> list[Engine]:
    """The best first, and the generic one last. Unless it may `wait`, it compiles nothing."""
    generic = GenericEngine(rules, position)
    if not (fast := fast_engine(rules, position)):
        return [generic]
    generic.is_alone = False
    return [type(fast)(rules, position, speed_for(fast.kernels(for_hints), wait, say)), generic]


def fast_engine(rules: Rules, position: Position) -> Engine | None:
    """At the plain speed."""
    model = model_of(rules)
    if rules.plugins_for("spider_progress") or not model.describes(position):
        return None
    return next((kind(rules, position) for kind in _FAST_ENGINES if not kind.why_not(model, position)), None)


def describe(rules: Rules) -> list[str]:
    """For an author: which engine serves a game's opening, and why."""
    position, model = Game(rules, None if rules.variant.levels else 1).position, model_of(rules)
    left_out = [f"- {sentence}" for sentence in model.unknown]
    if not (fast := fast_engine(rules, position)):
        reasons = [
            f"- The {kind.name} engine cannot: {kind.why_not(model, position) or _HAS_ITS_OWN_MEASURE}."
            for kind in _FAST_ENGINES
        ]
        lines = ["The generic engine searches this game. It is slow, but it follows any rules.", *reasons]
        return [*lines, *(["The fast engines also do not know these rules:", *left_out] if left_out else [])]
    if not (doubt := fast.why_no_proof()):
        return [
            f"The fast {fast.name} engine searches this game. It knows every rule, so it can prove a game lost."
        ]
    return [
        f"The fast {fast.name} engine looks for wins in this game, and the rules check each one.",
        "Only the slow generic engine can prove a game lost, because the fast one does not know these rules:",
        *(left_out or [f"- {doubt[0].upper()}{doubt[1:]}."]),
    ]


def _fault_in_the_count(engine: Engine) -> str | None:
    rules, position, count = engine.rules, engine.position, engine.model.moves_left
    if not count or (left := count(position)) is None or rules.is_won(position):
        return None
    if (left == 0) != isinstance(rules.outcome(position, Tally()), str):
        return f"moves_left gives {left}, but the game is {'lost' if left else 'not lost'}"
    wrong = (
        move
        for move in rules.legal_moves(position)
        if move.count and count(rules.play(position, move)) != left - 1
    )
    return next((f"{move} does not take one from moves_left" for move in wrong), None) if left else None


def find_fault(rules: Rules, position: Position) -> str | None:
    """Only an engine that claims to know every rule can be wrong."""
    fast = fast_engine(rules, position)
    if not fast or fast.why_no_proof() or not (fault := _fault_in_the_count(fast) or fast.find_fault()):
        return None
    plugins = ", ".join(rules.plugins_for("spider_model"))
    return f"a setting in spider_model is not true: {fault}. The plugins that have settings are {plugins}."
