"""What a player would ask about a game. All of it happens in full view."""

from typing import Annotated

from moondeck.authoring import F32, Record, count, rule
from ..content.sizes import ZOMBIES
from ..content.tables import Tables
from ..rules.sides import side_of
from ..rules.state import State


class Stats(Record):
    turns: Annotated[F32, "turns of the sun track begun"]
    counters_revealed: Annotated[F32, "counters that the heroes revealed, of 6"]
    flares_found: Annotated[F32, "flares that the heroes gained, from the deck or the discards"]
    flares_lit: Annotated[F32, "corners that have a flare, of 4"]
    heroes_killed: Annotated[F32, "heroes killed, of the 3 that end the game"]
    buildings_destroyed: Annotated[F32, "buildings that airstrikes destroyed"]
    zombies_placed: Annotated[F32, "zombies put on the table from the pool"]
    zombies_killed: Annotated[F32, "zombies killed, by any means"]
    cards_drawn: Annotated[F32, "cards that went to its hand"]
    cards_played: Annotated[F32, "cards that it played from its hand, and Zombie cards that play when drawn"]
    fights_won: Annotated[F32, "fights that its figures won"]
    fights_lost: Annotated[F32, "fights that its figures lost"]
    searches_made: Annotated[F32, "its heroes' searches; 0 for the zombies"]
    items_gained: Annotated[F32, "items that its heroes gained, apart from exchanges; 0 for the zombies"]
    shots_fired: Annotated[F32, "its heroes' rolls for ranged attacks; 0 for the zombies"]
    wounds_taken: Annotated[F32, "wounds that its heroes took; 0 for the zombies"]
    wounds_healed: Annotated[F32, "its heroes' wounds that were healed; 0 for the zombies"]


@rule
def count_stats(s: State, t: Tables, seat: int, stats: Stats) -> None:
    tally = s.tallies[seat]
    stats.turns, stats.heroes_killed, stats.buildings_destroyed = s.turns_begun, s.deaths, count(s.destroyed)
    stats.counters_revealed, stats.flares_found = count(s.counters_shown), s.flares_found
    stats.flares_lit, stats.zombies_placed, stats.zombies_killed = count(s.flares), s.zombies_placed, s.zombies_killed
    stats.cards_drawn, stats.cards_played = tally.cards_drawn, tally.cards_played
    stats.fights_won, stats.fights_lost = tally.fights_won, tally.fights_lost
    stats.searches_made, stats.items_gained, stats.shots_fired = tally.searches, tally.items, tally.shots
    stats.wounds_taken, stats.wounds_healed = tally.wounds, tally.healed
    for other in range(t.hero_players if side_of(t, seat) == ZOMBIES else 0):
        stats.fights_won += s.tallies[other].fights_lost
        stats.fights_lost += s.tallies[other].fights_won
