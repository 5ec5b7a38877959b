"""What a player would ask about a game. The secret ones follow from what `resample` deals again."""

from typing import Annotated

from moondeck.authoring import F32, NOBODY, Record, has, rule
from ..content.sizes import ROUNDS
from ..content.tables import MainLine, Tables, Team
from ..rules import knowledge
from ..rules.state import State


class Stats(Record):
    rounds: Annotated[F32, "rounds begun"]
    turns_taken: Annotated[F32, "its turns"]
    turns_lost: Annotated[F32, "turns that it missed, stunned or in quarantine"]
    rooms_explored: Annotated[F32, "rooms that it explored"]
    searches_made: Annotated[F32, "its searches of rooms"]
    plots_played: Annotated[F32, "Plot cards that it played"]
    work_done: Annotated[F32, "actions that it spent on objectives"]
    objectives_completed: Annotated[F32, "objectives on which it did the last work"]
    conferences: Annotated[F32, "conferences that it was in"]
    tests_made: Annotated[F32, "its looks at another's Team card"]
    scans_made: Annotated[F32, "its looks at a seat's Exposure cards"]
    accusations_made: Annotated[F32, "accusations that it made"]
    times_accused: Annotated[F32, "accusations made against it"]
    times_quarantined: Annotated[F32, "times that it was voted into quarantine"]
    attacks_made: Annotated[F32, "its attacks on characters"]
    small_aliens_attacked: Annotated[F32, "its attacks on small aliens"]
    health_lost: Annotated[F32, "Health that it lost"]
    exposure_drawn: Annotated[F32, "Exposure cards that it drew"]
    died: Annotated[F32, "1 once it is dead"]
    boarded: Annotated[F32, "1 once it is one of the shuttle's crew"]
    shuttle_ready: Annotated[F32, "1 once the shuttle is ready"]
    evidence_copied: Annotated[F32, "1 once anyone has completed the objective that gives the Evidence"]
    alien_unmasked: Annotated[F32, "1 once one of its own tests has shown it the Alien; a secret"]
    was_infected: Annotated[F32, "1 once it has been given the Team card Infected; a secret"]
    infections_made: Annotated[F32, "1 once it has, as the Alien, infected someone in a conference; a secret"]


@rule
def count_stats(s: State, t: Tables, seat: int, stats: Stats) -> None:
    p, tally = s.seats[seat], s.seats[seat].tally
    stats.rounds, stats.turns_taken, stats.turns_lost = s.round, tally.turns, tally.turns_lost
    stats.rooms_explored, stats.searches_made, stats.plots_played = tally.explored, tally.searches, tally.plots
    stats.work_done, stats.objectives_completed = p.works, tally.objectives
    stats.attacks_made, stats.small_aliens_attacked = tally.attacks, tally.small_attacked
    stats.health_lost, stats.exposure_drawn = tally.health_lost, tally.exposure
    stats.times_quarantined = tally.quarantines
    stats.died, stats.boarded = not has(s.alive, seat), has(s.crew, seat)
    stats.shuttle_ready, stats.evidence_copied = s.ready, has(s.objectives_done, MainLine.COPYING)
    for r in range(ROUNDS + 1):
        stats.conferences += p.partners[r] != NOBODY
    for other in range(t.limits.players):
        stats.tests_made += p.dealings[other].tests
        stats.scans_made += p.dealings[other].scans
        stats.accusations_made += p.dealings[other].accusations
        stats.times_accused += s.seats[other].dealings[seat].accusations
        stats.alien_unmasked += p.dealings[other].tests > 0 and knowledge.known_role(s, seat, other) == Team.ALIEN
    stats.was_infected = knowledge.active_card(s, seat) == Team.INFECTED
    stats.infections_made = p.role == Team.ALIEN and s.victim != NOBODY
