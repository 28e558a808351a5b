"""The words round the cards: the subtitle, the counters and the message."""

from contextlib import suppress
from functools import lru_cache

from spidercore import (
    Game,
    Message,
    Registry,
    Rules,
    SpiderError,
)
from spidercore_table import views
from spidercore_table.commands.parts import Parts
from spidercore_table.features.cards import moves
from spidercore_table.features.cards.endings import shows_the_score
from spidercore_table.games.lines import line_length
from spidercore_table.games.traits import every_win_has_the_same_length, pass_through_the_stock
from spidercore_table.results.wins import CountsAs
from spidercore_table.variants.graded_deals import GRADES, catalogue
from spidercore_table.words import texts

# A service shows many games by turns, and would empty a small cache between one view of a game and the next.
_MOST_GAMES = 2048


def subtitle_of(parts: Parts) -> str:
    opened, label = parts.current.opened, texts.deal_label(parts.current.game)
    if parts.coach.is_teaching:
        return Message("The lesson")
    if opened.stored.day:
        label = Message("Challenge of {day}", day=opened.stored.day)
    elif parts.dealer.is_unchecked:
        label = Message("{deal}, not known to be winnable", deal=label)
    elif grade := _grade(parts.registry, opened.game.rules, opened.game.deal):
        label = Message("{deal} ({grade})", deal=label, grade=grade)
    return Message("Assisted · {deal}", deal=label) if opened.counts_as is CountsAs.ASSISTED else label


@lru_cache(maxsize=_MOST_GAMES)
def _grade(registry: Registry, rules: Rules, deal: int | str | None) -> str | None:
    return next((GRADES[each.grade] for each in catalogue(registry, rules) if each.number == deal), None)


def counters_of(parts: Parts, game: Game, is_live: bool) -> tuple[views.Counter, ...]:
    """A game that is only being watched has no par and no time."""
    tally, known = game.tally, parts.par.known
    counters: list[tuple[str, str, object]] = [("moves", Message("Moves"), tally.moves)]
    if is_live:
        if tally.undos and (length := line_length(game)) != tally.moves:
            counters.append(("line", Message("Net moves"), length))
        if not every_win_has_the_same_length(game.rules):
            counters.append(("par", Message("Par"), "-" if known.par is None else known.par))
            counters += [] if known.best is None else [("best", Message("Best"), known.best)]
    if number := pass_through_the_stock(game):
        counters.append(("redeals", Message("Pass"), number))
    own: list[tuple[str, str, object]] = []
    with suppress(SpiderError):
        own = game.rules.counters(game.position, tally)
    counters += [each for each in own if each[0] not in ("score", "time")]
    if shows_the_score(parts, game):
        score = texts.score_of(game)
        counters.append(("score", Message("Score"), "?" if score is None else score))
    if is_live and parts.settings["clock"]:
        counters.append(("time", Message("Time"), texts.duration(tally.seconds)))
    # A rule's counter takes the place of ours of the same name.
    shown = {each[0]: each for each in counters}
    shown |= {each[0]: each for each in own if each[0] != "score" or parts.settings["score"]}
    return tuple(
        views.Counter(name, parts.translate(label), parts.translate(value))
        for name, label, value in shown.values()
    )


def message_of(parts: Parts) -> tuple[str, str]:
    """The message and its tone. A hint's reason is on show for as long as the hint is."""
    if parts.notices.refusal:
        return " ".join(map(parts.translate, [parts.notices.refusal, *parts.notices.warnings])), "refusal"
    form = parts.dialogs.form
    sentences: list[object] = [*parts.notices.warnings, *parts.notices.news]
    if parts.aim.group and not form:
        sentences.append(parts.aim.words())
    elif parts.file_job.busy:
        sentences.append(Message("Reading a long file… Esc stops that."))
    elif parts.current.game.asked and not form:
        sentences.append(Message("Press the card that shows a question mark, and say which it is."))
    elif parts.hand.awaits_a_partner:
        sentences = [*parts.notices.warnings, Message("Now choose the card to pair it with.")]
    elif parts.coach.slot.busy:
        sentences.append(Message("Thinking…"))
    elif parts.coach.following and not form:
        sentences.append(parts.coach.following.words())
    elif parts.current.standing and parts.current.standing not in sentences and not (form and form.game):
        sentences.append(parts.current.standing)
    elif not (form or sentences) and parts.current.opened.stored.log and moves.can_finish(parts):
        sentences.append(
            Message("The rest is easy. Press Finish to have it played for you. The win still counts.")
        )
    if parts.review.slot.busy:
        sentences.append(Message("Reviewing: {percent}%", percent=round(100 * parts.review.done)))
    is_serious = parts.notices.warnings or any(isinstance(each, SpiderError) for each in sentences)
    return " ".join(map(parts.translate, sentences)), "warning" if is_serious else "news"
