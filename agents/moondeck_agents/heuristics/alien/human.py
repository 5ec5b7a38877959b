"""The turn of a human, or of an Alien that passes for one."""

from moondeck.authoring import NOBODY, count, has, rule
from moondeck.games.alien.actions import Move
from moondeck.games.alien.cards import free_slots
from moondeck.games.alien.conference import confidant, may_infect
from moondeck.games.alien.seat_view import role_of
from moondeck.games.alien.sizes import ROUNDS, SHUTTLE
from moondeck.games.alien.state import State
from moondeck.games.alien.table import humans_in, monster_in, perks, walk
from moondeck.games.alien.tables import ALIEN, ARMED, BAD, GOOD, SEALED, Does, Tables
from moondeck.games.alien.turn import effect_of
from moondeck_agents.heuristics.alien.cards import effect_score, item_worth
from moondeck_agents.heuristics.alien.mind import Mind, disrepute, is_hostile
from moondeck_agents.heuristics.alien.plan import work_can_count
from moondeck_agents.heuristics.alien.politics import wants_launch
from moondeck_agents.heuristics.alien.suspicion import chance


@rule
def human_score(s: State, t: Tables, m: Mind, goal: int, move: Move, index: int) -> float:
    p = s.seats[m.seat]
    if move == Move.PASS:
        return 0.0
    if move == Move.GO or move == Move.EXPLORE:
        return step_score(s, t, m, goal, index)
    if move == Move.WORK:
        return 7.0 if work_can_count(s, t, m) else -1.0
    if move == Move.SEARCH:
        return 3.0 if free_slots(s, t, m.seat) > 0 else 1.2
    if move == Move.PICK_UP:
        return 0.8 * item_worth(s, t, m, index) - (0.0 if free_slots(s, t, m.seat) > 0 else 2.5)
    if move == Move.REVEAL:
        return 9.0 if _worth_revealing(s, t, m, index) else -1.0
    if move == Move.ATTACK_SMALL:
        return 5.5
    if move == Move.ATTACK:
        return _attack_score(s, t, m, index)
    if move == Move.CALL_LAUNCH:
        return 8.0 if wants_launch(s, t, m) else -1.0
    if move == Move.INFECT:
        return 6.5
    if move == Move.CONFER:
        wary = s.round >= t.infects_from and not s.monster and chance(m.aliens, confidant(s, t, m.seat)) > 0.15
        if m.side == ALIEN:  # each further partner is a decoy for its victim
            return -1.0 if may_infect(s, t, m.seat) else 4.5
        return -1.0 if wary and not is_hostile(m) else 3.2
    if move == Move.UNVEIL:
        return 8.5 if should_reveal(s, t, m) else -5.0
    if move == Move.GIVE:
        return -1.0
    homeward = goal == 1 << SHUTTLE and p.room != SHUTTLE
    return effect_score(s, t, m, t.effects[effect_of(s, t, m.seat, move, index)], homeward)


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
        score += 3.0 * (monster_in(s, p.room) != 0) * (p.room != SHUTTLE) - 2.0 * (monster_in(s, place) != 0)
    if count(humans_in(s, place)) == 1 and s.round >= t.infects_from:
        stalking = may_infect(s, t, m.seat) and s.actions >= 2 and s.round >= 2
        score += 5.3 if stalking else -0.2
    return score


@rule
def _worth_revealing(s: State, t: Tables, m: Mind, kind: int) -> bool:
    does, here = t.effects[t.items[kind].on_reveal].does, s.seats[m.seat].room
    if does == Does.BURN:
        return s.rooms[here].small > 0 or s.monster != 0
    if does == Does.SURVEY:
        return t.neighbours[here] & ~s.explored != 0
    return not t.items[kind].use


@rule
def _attack_score(s: State, t: Tables, m: Mind, seat: int) -> float:
    if is_hostile(m):
        return -3.0
    if has(s.monster, seat):
        return 6.0 if perks(s, t, m.seat) & ARMED or s.seats[seat].health <= 2 else 3.5
    if s.seats[seat].dealings[m.seat].attacks and chance(m.aliens, seat) > 0.5:
        return 6.0
    return 3.8 if m.side == GOOD and chance(m.aliens, seat) > 0.9 else -3.0  # a Bad Human needs the host alive


@rule
def should_reveal(s: State, t: Tables, m: Mind) -> bool:
    p = s.seats[m.seat]
    if m.side == BAD:
        found = False
        for seat in range(t.limits.players):
            found |= role_of(m.known, seat) == ALIEN
        return disrepute(s, t, m.seat) >= 1.0 or (p.shown_card == BAD and not found)  # better Bad than Alien
    if m.side != ALIEN:
        return False
    # It hides until it has infected someone and is found out. Then it hunts the others, to make room for its victim.
    tested = False
    for seat in range(t.limits.players):
        tested |= seat != s.victim and s.seats[seat].dealings[m.seat].looks != 0
    attacked = (p.harmed_by | p.harmed_before_by) != 0
    return p.health == 1 or (attacked and p.health <= 2) or (s.victim != NOBODY and tested)
