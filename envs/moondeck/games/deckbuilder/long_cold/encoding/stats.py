"""What a player would ask about a game. They count over all its missions, attempts and characters."""

from typing import Annotated

from moondeck.authoring import F32, rule
from ...common.encoding.stats import Stats, count_common
from ...common.rules.goals import nearness
from ..content.tables import ColdTables
from ..rules.state import ColdState


class ColdStats(Stats):
    events_played: Annotated[F32, "event cards played for their effect"]
    zombies_killed: Annotated[F32, "figures that it killed, with those that died attacking it"]
    cards_exchanged: Annotated[F32, "cards gained from the joint deck"]
    helps_given: Annotated[F32, "effects that it aimed at another player"]
    deaths: Annotated[F32, "times that its character died"]
    missions_won: Annotated[F32, "missions won by the table"]
    attempts_lost: Annotated[F32, "attempts at a mission lost by the table"]


@rule
def count_stats(s: ColdState, t: ColdTables, seat: int, stats: ColdStats) -> None:
    p = s.seats[seat]
    count_common(p, stats)
    stats.turns, stats.missions_won, stats.attempts_lost = s.turns_played, s.stage, s.attempts_lost
    stats.goal_share = 0.0 if s.between else nearness(t.missions[s.mission], p)
    stats.events_played, stats.zombies_killed = p.tally.instants, p.tally.killed
    stats.cards_exchanged, stats.helps_given = p.cold_tally.exchanged, p.cold_tally.helps
    stats.deaths = p.cold_tally.deaths
