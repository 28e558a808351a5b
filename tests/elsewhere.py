"""A game that is being played somewhere else, of which a table is told only what turns up."""

import spidercore


def hidden_game(variant="spider-1suit", deal=1):
    """The real game, and the same as its player sees it."""
    real = spidercore.new_game(variant, deal)
    return real, spidercore.new_game(variant, position=real.position.masked())


def turned_up(real, known):
    """The real cards that a game is asking for. One that finished a run has already left the real table."""
    before = real.copy()
    before.undo()
    cards = []
    for place, index in known.asked:
        here = real.position.at(place)
        is_still_there = len(here) == len(known.position.at(place))
        if is_still_there:
            cards.append(here[index])
        elif real.history[-1].is_deal and index == len(before.position.at(place)):
            cards.append(before.position.stock[place])
        else:
            cards.append(before.position.at(place)[index].turned())
    return cards


def keys_for_a_card(card, known):
    """Its rank, and then its suit unless only one is left."""
    seen = [
        each.turned() for each in (*known.start.cards(), *(card for run in known.start.runs for card in run))
    ]
    pack = known.rules.layout.pack
    suits = {each.suit for each in pack if each.rank == card.rank and seen.count(each) < pack.count(each)}
    return list(str(card).lower()[: 1 + (len(suits) > 1)])
