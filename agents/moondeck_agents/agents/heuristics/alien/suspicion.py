"""Who is the Alien, and whom has it infected? Bayes' rule over what one seat has seen and heard.

Rules allocate nothing, so the chances of all seats are packed in one number, seven bits each.
"""

from moondeck.authoring import NOBODY, has, highest, rule
from moondeck.games.alien.content.tables import Tables, Team, is_aliens_side
from moondeck.games.alien.encoding.seat_view import card_of, contradicts, role_of
from moondeck.games.alien.rules.knowledge import possible_infections
from moondeck.games.alien.rules.state import Dealings, State

CERTAIN = 127
INFECTS = 0.7  # how often an Alien is taken to use a chance to infect


@rule
def chance(packed: int, seat: int) -> float:
    return (packed >> 7 * seat & CERTAIN) / CERTAIN


@rule
def _likelihood(done: Dealings, by_enemy: bool, by_friend: bool, to_enemy: bool, enemy_when_seen: bool) -> float:
    """Of one seat's record toward another. Enemies are the Alien and its victim, and a friend is known to be Good."""
    odds = 1.0
    if done.card_report != Team.UNKNOWN:
        denounced = is_aliens_side(done.card_report)
        if by_enemy:
            odds = 0.7 if not denounced else 0.03 if to_enemy else 0.3
        elif denounced != enemy_when_seen:
            odds = 0.005 if by_friend else 0.06
    if done.accusations:
        odds *= (0.5 if to_enemy else 1.0) if by_enemy else (1.6 if to_enemy else 0.9)
    if done.attacks:
        odds *= 2.5 if by_enemy != to_enemy else 1.0
    if done.refusals and by_enemy:
        odds *= 4.0
    return odds


@rule
def _weight(s: State, t: Tables, viewer: int, known: int, alien: int, infection_round: int) -> float:
    victim, weight = s.seats[alien].partners[infection_round], 1.0 + 0.5 * s.seats[alien].conferences_begun
    for r in range(t.infects_from, infection_round if infection_round else s.round + 1):
        weight *= 1.0 if s.seats[alien].partners[r] == NOBODY else 1 - INFECTS
    weight *= INFECTS if infection_round else 1.0
    for speaker in range(t.limits.players):
        if speaker != viewer:
            by_enemy, by_friend = speaker == alien or speaker == victim, card_of(known, speaker) == Team.GOOD
            for other in range(t.limits.players):
                done = s.seats[speaker].dealings[other]
                seen = other == alien or (other == victim and highest(done.looks) >= infection_round)
                weight *= _likelihood(done, by_enemy, by_friend, other == alien or other == victim, seen)
    return weight


@rule
def suspicions(s: State, t: Tables, viewer: int, known: int) -> tuple[int, int]:
    """Each seat's chance of being the Alien, and of being either the Alien or its secret victim."""
    suspects = aliens = dangers = 0
    for seat in range(t.limits.players):
        if role_of(known, seat) == Team.ALIEN:
            suspects = 1 << seat
            break
        suspects |= (role_of(known, seat) == Team.UNKNOWN) << seat
    total = 0.0
    for sharing_out in (False, True):
        for alien in range(t.limits.players):
            rounds = possible_infections(s, t, viewer, alien) if has(suspects, alien) else 0
            for r in range(highest(rounds) + 1):
                weight = _weight(s, t, viewer, known, alien, r) if has(rounds, r) else 0.0
                if not sharing_out:
                    total += weight
                    continue
                share = int(CERTAIN * (weight / total))
                aliens += share << 7 * alien
                dangers += share << 7 * alien | (share << 7 * s.seats[alien].partners[r] if r else 0)
    return aliens, dangers


@rule
def chance_of_bad(s: State, t: Tables, viewer: int, known: int, seat: int) -> float:
    if role_of(known, seat) != Team.UNKNOWN:
        return 1.0 * (role_of(known, seat) == Team.BAD)
    unknown, left, odds = 0, int(t.bad_humans), 1.0
    for other in range(t.limits.players):
        unknown, left = unknown + (role_of(known, other) == Team.UNKNOWN), left - (role_of(known, other) == Team.BAD)
        report, own_report = s.seats[other].dealings[seat].card_report, s.seats[seat].dealings[other].card_report
        odds *= 6.0 if report == Team.BAD else 0.25 if report == Team.GOOD else 1.0
        if own_report != Team.UNKNOWN and contradicts(known, viewer, other, own_report):
            odds *= 10.0
    odds *= left / max(unknown - left, 0.01)
    return odds / (1 + odds)
