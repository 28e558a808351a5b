"""Listing the moves from a row."""

from spidercore_solver.codes import DOWN, FLOOR, UNKNOWN
from spidercore_solver.engines.patience.board import (
    BUILD_ON,
    CARDS,
    CURSOR,
    ENDLESS,
    FILLS_SPACES,
    FREE_CELLS,
    IS_CELL,
    IS_FOUNDATION,
    KEEPS,
    MOST_PLACES,
    NOWHERE,
    REDEALS,
    WHOLE_COLUMN,
    PatienceRules,
    filled_columns,
    makes_a_pair,
    pack_move,
)
from spidercore_solver.speed.data import Record, Row, field
from spidercore_solver.speed.marks import inlined, part

MOST_MOVES = 4096

# Which moves are listed.
# - `EVERY_MOVE` is just what the rules allow.
# - `DISTINCT` leaves out a move where another that is listed is sure to be as good.
# - `USEFUL` also leaves out some that seldom help, so it can find a win but proves nothing.
EVERY_MOVE, DISTINCT, USEFUL = range(3)


class Listing(Record):
    """The moves that were last listed, and what was noted about their position."""

    moves: list[int] = field("int64", MOST_MOVES)
    count: int
    which: int
    # Whether a list has ever been cut short, by lack of room or by an unknown card of the stock.
    is_incomplete: bool

    # By place: where it ends in the row, its top card (FLOOR if it cannot be used), and the cards that it takes.
    ends: list[int] = field("int64", MOST_PLACES)
    tops: list[int] = field("int64", MOST_PLACES)
    wants: list[int] = field("int64", MOST_PLACES)
    # Sets of cards: those that some place takes; that a foundation takes; that are on top; that count as home.
    wanted: int
    wanted_home: int
    on_top: int
    home: int
    free_cells: int
    empty_columns: int
    # The cursor and the redeals at which moves are being listed, and the column that they must build on.
    cursor: int
    redeals: int
    build_on: int


@part
def list_moves(tables: PatienceRules, listing: Listing, row: Row, which: int) -> int:
    """Returns how many there are."""
    _survey(tables, listing, row, which)
    for source in range(tables.places if tables.talon == NOWHERE else tables.talon):
        card, kind = listing.tops[source], tables.kinds[source]
        if card == FLOOR or kind & KEEPS or (which == USEFUL and kind & IS_FOUNDATION):
            continue
        home = NOWHERE if kind & IS_FOUNDATION else _safe_target(tables, listing, source, card)
        if home != NOWHERE:
            return _only(listing, source, home)
        _from_a_place(tables, listing, row, source)
    if tables.talon != NOWHERE:
        _through_the_talon(tables, listing, row)
    return listing.count


@inlined
def _survey(tables: PatienceRules, listing: Listing, row: Row, which: int) -> None:
    end, filled = tables.places + CARDS, filled_columns(tables, row) if tables.has_covering else 0
    wanted = wanted_home = on_top = home = free_cells = empty_columns = 0
    for place in range(tables.places):
        height, kind = row[place] + 0, tables.kinds[place]
        end += height
        top = row[end - 1] & FLOOR if height else FLOOR
        is_usable = (
            place != tables.talon and place != tables.next_card and not filled & tables.covered_by[place]
        )
        wants = tables.takes[place][top] if is_usable else 0
        listing.ends[place] = end
        listing.tops[place] = top if is_usable else FLOOR
        listing.wants[place] = wants
        wanted |= wants
        if is_usable and height:
            on_top |= 1 << top
        if kind & IS_FOUNDATION:
            wanted_home |= wants
            for index in range(end - height, end):
                home |= 1 << min(row[index] + 0, UNKNOWN)
        elif not height:
            free_cells = free_cells + (kind & IS_CELL > 0)
            empty_columns = empty_columns + (place < tables.columns)
    listing.wanted, listing.wanted_home, listing.on_top = wanted, wanted_home, on_top
    listing.home = home | wanted_home if tables.nearly_home_is_enough else home
    listing.free_cells = free_cells
    listing.empty_columns = empty_columns
    listing.count = 0
    listing.which = which
    listing.cursor, listing.redeals = row[tables.places + CURSOR], row[tables.places + REDEALS]
    listing.build_on = row[tables.places + BUILD_ON] - 1


@inlined
def _add(listing: Listing, source: int, target: int, count: int, via: int) -> None:
    if listing.build_on != NOWHERE and listing.build_on != target and listing.build_on != via:
        return
    if listing.count == MOST_MOVES:
        listing.is_incomplete = True
        return
    listing.moves[listing.count] = pack_move(source, target, count, listing.cursor, listing.redeals, via)
    listing.count += 1


@inlined
def _only(listing: Listing, source: int, target: int) -> int:
    listing.count = 0
    _add(listing, source, target, 1, NOWHERE)
    return listing.count


@inlined
def _foundation_for(tables: PatienceRules, listing: Listing, source: int, card: int) -> int:
    for target in range(tables.columns, tables.places):
        if (
            tables.kinds[target] & IS_FOUNDATION
            and listing.wants[target] >> card & 1
            and tables.most_cards[source][target]
        ):
            return target
    return NOWHERE


@inlined
def _safe_target(tables: PatienceRules, listing: Listing, source: int, card: int) -> int:
    """The foundation that a card can go to at no risk, or NOWHERE."""
    if listing.which == EVERY_MOVE or listing.build_on != NOWHERE or not listing.wanted_home >> card & 1:
        return NOWHERE
    return (
        NOWHERE if tables.safe_after[card] & ~listing.home else _foundation_for(tables, listing, source, card)
    )


@inlined
def _from_a_place(tables: PatienceRules, listing: Listing, row: Row, source: int) -> None:
    height, end, is_a_column = row[source] + 0, listing.ends[source], source < tables.columns
    for count in range(1, (height if is_a_column else 1) + 1):
        card = row[end - count] + 0
        under = row[end - count - 1] + 0 if count < height else FLOOR
        if card >= UNKNOWN:
            break
        # From one card that it fits to another is worth it only for the sake of the card uncovered.
        lies_well = is_a_column and under < UNKNOWN and tables.takes[source][under] >> card & 1 > 0
        stays_off_cards = lies_well and (
            tables.ignores_arrangement or (listing.which == USEFUL and not listing.wanted_home >> under & 1)
        )
        if listing.wanted >> card & 1:
            _offer(tables, listing, row, source, count, card, stays_off_cards)
        if tables.ignores_arrangement and count > 1 and listing.wanted_home >> card & 1:
            _uncover_for_a_foundation(tables, listing, row, source, count, card)
        if under >= DOWN or not tables.lifts[card] >> under & 1:
            break


@inlined
def _uncover_for_a_foundation(
    tables: PatienceRules, listing: Listing, row: Row, source: int, count: int, card: int
) -> None:
    over, target = row[listing.ends[source] - count + 1], _foundation_for(tables, listing, source, card)
    for via in range(tables.columns):
        if row[via] and listing.wants[via] >> over & 1 and target != NOWHERE:
            _add(listing, source, target, count, via)


@part
def _offer(
    tables: PatienceRules,
    listing: Listing,
    row: Row,
    source: int,
    count: int,
    card: int,
    stays_off_cards: bool,
) -> None:
    """The moves of some cards to each place that takes them."""
    # Of like places that are empty, only the first is tried. None is, if it is like a source that would be left empty.
    tried = 1 << tables.like[source] if count == row[source] else 0
    for target in range(tables.places if count == 1 else tables.columns):
        if not listing.wants[target] >> card & 1 or tables.most_cards[source][target] < count:
            continue
        is_empty = listing.tops[target] == FLOOR
        is_a_space = is_empty and target < tables.columns
        if is_a_space and not tables.kinds[source] & FILLS_SPACES:
            continue
        if count > 1 and not _is_within_the_limit(tables, listing, count, row[source] + 0, is_a_space):
            continue
        if listing.which != EVERY_MOVE:
            if is_empty and tried >> tables.like[target] & 1:
                continue
            if stays_off_cards and not is_empty and target < tables.columns:
                continue
            if source < target and _has_a_mirror(tables, listing, source, target, card):
                continue
            tried |= is_empty << tables.like[target]
        _add(listing, source, target, count, NOWHERE)


@inlined
def _is_within_the_limit(
    tables: PatienceRules, listing: Listing, count: int, height: int, is_to_a_space: bool
) -> bool:
    if tables.lift_limit == FREE_CELLS:
        return count <= listing.free_cells + 1 << min(listing.empty_columns - is_to_a_space, 8)
    return tables.lift_limit != WHOLE_COLUMN or count == height


@inlined
def _has_a_mirror(tables: PatienceRules, listing: Listing, source: int, target: int, card: int) -> bool:
    """Does the move make a pair that can also be made by lifting the other card?"""
    if not (makes_a_pair(tables, target) and makes_a_pair(tables, source)):
        return False
    return (
        tables.most_cards[target][source] > 0 and tables.takes[source][card] >> listing.tops[target] & 1 > 0
    )


@part
def _through_the_talon(tables: PatienceRules, listing: Listing, row: Row) -> None:
    """Deal on, and then round again as far as where it began."""
    height, began, redeals_at_first = row[tables.talon] + 0, listing.cursor, listing.redeals
    last = max(height - 1, began) if tables.next_card != NOWHERE else height
    is_the_second_pass, placed = False, 0
    while True:
        cursor = listing.cursor
        source, card = _show_the_talon(tables, listing, row, cursor)
        if card == UNKNOWN:
            listing.is_incomplete = True
            return
        if source != NOWHERE:
            # The cards after a safe one can all be reached just as well once it has gone. So can those before it,
            # by going round again, but that makes a win long to play.
            may_go_round = listing.redeals == ENDLESS and listing.which != USEFUL
            if may_go_round or (cursor == began and listing.redeals == redeals_at_first):
                listing.count = 0
            _add(listing, source, _foundation_for(tables, listing, source, card), 1, NOWHERE)
            return
        # The card that has just been dealt from an open stock had the same moves a moment ago.
        has_been_listed = (
            listing.which != EVERY_MOVE and tables.next_card_is_like_the_waste and cursor != began
        )
        placed = _at_the_cursor(tables, listing, row, tables.talon + has_been_listed, placed)
        if cursor < last:
            listing.cursor = min(cursor + tables.draw, last)
        elif listing.redeals and not is_the_second_pass:
            listing.cursor, is_the_second_pass = 0, True
            listing.redeals -= listing.redeals != ENDLESS
        else:
            return
        cursor = listing.cursor
        if is_the_second_pass and (
            cursor == height or (cursor >= began and (cursor - began) % tables.draw == 0)
        ):
            return


@inlined
def _show_the_talon(tables: PatienceRules, listing: Listing, row: Row, cursor: int) -> tuple[int, int]:
    """Note the cards that show at a cursor. Returns the place and the card of one that is unknown or safe, or NOWHERE."""
    talon = tables.talon
    first = listing.ends[talon] - row[talon]
    for place in range(talon, tables.places):
        index = cursor - 1 if place == talon else cursor
        card = row[first + index] + 0 if 0 <= index < row[talon] else FLOOR
        listing.tops[place], listing.wants[place] = card, tables.takes[place][card]
        if card == UNKNOWN:
            return place, card
        # Unless every card comes up in turn, taking one changes what later deals bring.
        if card != FLOOR and tables.draw == 1 and _safe_target(tables, listing, place, card) != NOWHERE:
            return place, card
    return NOWHERE, FLOOR


@inlined
def _at_the_cursor(tables: PatienceRules, listing: Listing, row: Row, first_place: int, placed: int) -> int:
    """The moves from and to the cards that show. `placed` are the places whose card could go on an earlier one."""
    talon, wanted = tables.talon, listing.wanted
    if tables.next_card != NOWHERE:
        wanted |= listing.wants[talon] | listing.wants[tables.next_card]
    # If nothing ever leaves the waste, putting a card on it later only leaves less stock.
    sooner_is_better = tables.kinds[talon] & KEEPS and tables.draw == 1 and listing.which != EVERY_MOVE
    for place in range(first_place, tables.places):
        card = listing.tops[place]
        if card != FLOOR and wanted >> card & 1:
            _offer(tables, listing, row, place, 1, card, False)
        for source in range(talon if listing.wants[place] & listing.on_top else 0):
            top = listing.tops[source]
            if top == FLOOR or not listing.wants[place] >> top & 1 or not tables.most_cards[source][place]:
                continue
            if listing.which != EVERY_MOVE and _has_a_mirror(tables, listing, source, place, top):
                continue
            if not (sooner_is_better and placed >> source & 1):
                placed |= 1 << source
                _add(listing, source, place, 1, NOWHERE)
    return placed
