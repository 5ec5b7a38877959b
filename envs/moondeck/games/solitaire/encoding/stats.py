"""What a player would ask about a game. All of it follows from the table, so the rules count nothing."""

from typing import Annotated

from moondeck.authoring import F32, Record, count, rule
from ..content import COLUMNS, FLEET_START, RANKS, SUITS, TERRAIN, Tables
from ..rules.cards import ACES, KINGS, SPADES
from ..rules.state import State

_SUITS, _RANKS = len(SUITS), len(RANKS)


class Stats(Record):
    moves: Annotated[F32, "moves made"]
    terrain_turned: Annotated[F32, "terrain cards turned up, of 12"]
    regions_cleared: Annotated[F32, "regions cleared, of 4"]
    fleet_cards_seen: Annotated[F32, "different fleet cards drawn, of 32; all of them with an open fleet"]
    fleet_cards_played: Annotated[F32, "cards played from the fleet, of 32"]
    cards_built: Annotated[F32, "the most cards that the colonies have held, of 52"]
    colonies_founded: Annotated[F32, "colonies that now have their ace"]
    colonies_completed: Annotated[F32, "colonies that now have their king"]
    lowest_colony: Annotated[F32, "cards now in the smallest colony"]
    highest_colony: Annotated[F32, "cards now in the largest colony"]
    empty_columns: Annotated[F32, "columns that are now empty"]
    longest_run: Annotated[F32, "cards now in the longest run of a column"]
    idle_moves: Annotated[F32, "moves since a new card was last seen, built or played from the fleet"]


@rule
def count_stats(s: State, t: Tables, seat: int, stats: Stats) -> None:
    stats.moves, stats.idle_moves, stats.cards_built = s.core.steps, s.core.idle, s.most_built
    stats.fleet_cards_seen = s.undrawn - FLEET_START
    stats.fleet_cards_played = s.undrawn - FLEET_START - count(s.fleet)
    stats.colonies_founded, stats.colonies_completed = count(s.colonies & ACES), count(s.colonies & KINGS)
    lowest, highest, longest = _RANKS, 0, 0
    for suit in range(_SUITS):
        built = count(s.colonies & SPADES << suit)
        lowest, highest = min(lowest, built), max(highest, built)
    for c in range(COLUMNS):
        column = s.columns[c]
        stats.terrain_turned += min(TERRAIN + 1 - column.buried, TERRAIN)
        stats.regions_cleared += column.buried == 0
        stats.empty_columns += column.run == 0
        longest = max(longest, count(column.run))
    stats.lowest_colony, stats.highest_colony, stats.longest_run = lowest, highest, longest
