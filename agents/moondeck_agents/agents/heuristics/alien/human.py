"""The turn of a human, or of an Alien that passes for one."""

from moondeck.authoring import NOBODY, count, handles, has, rule
from moondeck.games.alien.content.sizes import ROUNDS, SHUTTLE
from moondeck.games.alien.content.tables import ARMED, SEALED, Does, Tables, Team
from moondeck.games.alien.encoding.routes import walk
from moondeck.games.alien.encoding.seat_view import role_of
from moondeck.games.alien.rules.actions import TURN_MOVES, Move
from moondeck.games.alien.rules.cards import free_slots
from moondeck.games.alien.rules.conference import confidant, may_infect
from moondeck.games.alien.rules.seats import alien_in, humans_in, perks
from moondeck.games.alien.rules.state import State
from moondeck.games.alien.rules.turn import effect_of
from moondeck_agents.agents.heuristics.alien.cards import effect_score, item_worth
from moondeck_agents.agents.heuristics.alien.mind import Mind, disrepute, is_hostile
from moondeck_agents.agents.heuristics.alien.plan import work_can_count
from moondeck_agents.agents.heuristics.alien.politics import wants_launch
from moondeck_agents.agents.heuristics.alien.suspicion import chance


@rule
@handles(move for move in TURN_MOVES if move not in (Move.COMMAND, Move.POWER))
def human_score(s: State, t: Tables, m: Mind, goal: int, move: Move, index: int) -> float:
    p = s.seats[m.seat]
    match move:
        case Move.PASS:
            return 0.0
        case Move.GO | Move.EXPLORE:
            return step_score(s, t, m, goal, index)
        case Move.WORK:
            return 7.0 if work_can_count(s, t, m) else -1.0
        case Move.SEARCH:
            return 3.0 if free_slots(s, t, m.seat) > 0 else 1.2
        case Move.PICK_UP:
            return 0.8 * item_worth(s, t, m, index) - (0.0 if free_slots(s, t, m.seat) > 0 else 2.5)
        case Move.REVEAL:
            return 9.0 if _worth_revealing(s, t, m, index) else -1.0
        case Move.ATTACK_SMALL:
            return 5.5
        case Move.ATTACK:
            return _attack_score(s, t, m, index)
        case Move.CALL_LAUNCH:
            return 8.0 if wants_launch(s, t, m) else -1.0
        case Move.INFECT:
            return 6.5
        case Move.CONFER:
            wary = (
                s.round >= t.infects_from and not s.revealed_alien and chance(m.aliens, confidant(s, t, m.seat)) > 0.15
            )
            if m.side == Team.ALIEN:  # each further partner is a decoy for its victim
                return -1.0 if may_infect(s, t, m.seat) else 4.5
            return -1.0 if wary and not is_hostile(m) else 3.2
        case Move.REVEAL_TEAM:
            return 8.5 if should_reveal(s, t, m) else -5.0
        case Move.GIVE:
            return -1.0
        case Move.PLAY | Move.USE | Move.ABILITY | Move.USE_ROOM | Move.CALL_QUARANTINE:
            homeward = goal == 1 << SHUTTLE and p.room != SHUTTLE
            return effect_score(s, t, m, t.effects[effect_of(s, t, m.seat, move, index)], homeward)
    return -1.0


@rule
def step_score(s: State, t: Tables, m: Mind, goal: int, place: int) -> float:
    p = s.seats[m.seat]
    gain = walk(s, t, p.room, goal) - walk(s, t, place, goal)
    score = 4.0 if gain > 0 else -1.0
    if not has(s.explored, place):
        full = count(p.exposure) == t.characters[p.character].threshold and not perks(s, t, m.seat) & SEALED
        return -9.0 if full else score + (0.5 if has(goal, place) else -1.5)
    score -= 0.4 * s.rooms[place].small
    if not is_hostile(m) and not perks(s, t, m.seat) & ARMED and s.round < ROUNDS:
        score += 3.0 * (alien_in(s, p.room) != 0) * (p.room != SHUTTLE) - 2.0 * (alien_in(s, place) != 0)
    if count(humans_in(s, place)) == 1 and s.round >= t.infects_from:
        stalking = may_infect(s, t, m.seat) and s.actions >= 2 and s.round >= 2
        score += 5.3 if stalking else -0.2
    return score


@rule
def _worth_revealing(s: State, t: Tables, m: Mind, kind: int) -> bool:
    does, here = t.effects[t.items[kind].on_reveal].does, s.seats[m.seat].room
    if does == Does.BURN:
        return s.rooms[here].small > 0 or s.revealed_alien != 0
    if does == Does.SURVEY:
        return t.neighbours[here] & ~s.explored != 0
    return not t.items[kind].use


@rule
def _attack_score(s: State, t: Tables, m: Mind, seat: int) -> float:
    if is_hostile(m):
        return -3.0
    if has(s.revealed_alien, seat):
        return 6.0 if perks(s, t, m.seat) & ARMED or s.seats[seat].health <= 2 else 3.5
    if s.seats[seat].dealings[m.seat].attacks and chance(m.aliens, seat) > 0.5:
        return 6.0
    return 3.8 if m.side == Team.GOOD and chance(m.aliens, seat) > 0.9 else -3.0  # a Bad Human needs the host alive


@rule
def should_reveal(s: State, t: Tables, m: Mind) -> bool:
    p = s.seats[m.seat]
    if m.side == Team.BAD:
        found = False
        for seat in range(t.limits.players):
            found |= role_of(m.known, seat) == Team.ALIEN
        return disrepute(s, t, m.seat) >= 1.0 or (p.shown_card == Team.BAD and not found)  # better Bad than Alien
    if m.side != Team.ALIEN:
        return False
    # It hides until it has infected someone and is found out. Then it hunts the others, to make room for its victim.
    tested = False
    for seat in range(t.limits.players):
        tested |= seat != s.victim and s.seats[seat].dealings[m.seat].looks != 0
    attacked = (p.harmed_by | p.harmed_before_by) != 0
    return p.health == 1 or (attacked and p.health <= 2) or (s.victim != NOBODY and tested)
