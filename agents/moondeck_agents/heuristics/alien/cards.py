"""What cards and other effects are worth to a human."""

from moondeck.authoring import count, has, lowest, rule
from moondeck.games.alien.cards import free_slots
from moondeck.games.alien.deeds import may_play, targets
from moondeck.games.alien.knowledge import known_exposure
from moondeck.games.alien.sizes import SHUTTLE
from moondeck.games.alien.state import State
from moondeck.games.alien.table import full_health, monster_in
from moondeck.games.alien.tables import ARMED, GOOD, INFECTION, RADIATION, Aim, Does, Effect, Side, Tables
from moondeck_agents.heuristics.alien.mind import Mind, danger, doubt, is_hostile, risk, unseen_exposure
from moondeck_agents.heuristics.alien.politics import wants_quarantine


@rule
def target_score(s: State, t: Tables, m: Mind, does: Does, seat: int) -> float:
    """Of an effect on one character. A move toward the goal scores 4."""
    p, own = s.seats[seat], seat == m.seat
    enemy = 0.0 if own else 1.0 - danger(s, m, seat) if is_hostile(m) else danger(s, m, seat)
    if does == Does.TEST or does == Does.MUTUAL_TEST:
        if does == Does.MUTUAL_TEST and m.side != GOOD:
            return -1.0
        return 28 * doubt(s, t, m, seat) - 0.5
    if does == Does.HEAL:
        return (full_health(s, t, seat) - p.health) * (1.0 + (p.health <= 2)) * (1 - 1.5 * enemy)
    if does == Does.SCAN or does == Does.DISCLOSE:
        return (1.0 + 0.6 * unseen_exposure(s, m, seat)) * (1 - enemy) if unseen_exposure(s, m, seat) else -1.0
    if does == Does.PURGE:
        harmful = known_exposure(s, m.seat, seat, RADIATION)
        harmful += 0 if is_hostile(m) else known_exposure(s, m.seat, seat, INFECTION)
        return (6.0 * harmful + 1.8 * min(unseen_exposure(s, m, seat), 2)) * (1 - enemy) - 0.5
    if does == Does.IMPEACH:
        urgent = enemy >= 0.55 and p.items & ~t.inventory_cards != 0
        return 4.0 * urgent + 16 * doubt(s, t, m, seat) if wants_quarantine(s, t, m, seat) else -2.0
    if does == Does.STEAL:
        return 6.0 * enemy - 3.0 if p.items & ~t.inventory_cards and not is_hostile(m) else -1.0
    if does == Does.STUN and has(s.monster, seat):
        return 6.5
    if does == Does.STUN or does == Does.EXPOSE:
        return enemy - 2.0
    return -1.0 - risk(s, t, m, seat) / 10


@rule
def effect_score(s: State, t: Tables, m: Mind, effect: Effect, homeward: bool) -> float:
    does, here = effect.does, s.seats[m.seat].room
    small, monster = s.rooms[here].small, monster_in(s, here)
    if does == Does.HASTEN:
        return 4.2
    if does == Does.TO_SHUTTLE:
        return 6.0 if homeward and t.distance[here][SHUTTLE] >= 2 else -1.0
    if does == Does.DRAW_ITEMS:
        return 3.5 if free_slots(s, t, m.seat) > 0 else 1.0
    if does == Does.DRAW_PLOTS:
        return 2.5
    if does == Does.BLAST:
        return 7.0 if monster and not is_hostile(m) else 3.0 * small
    if does == Does.SACRIFICE:
        fatal = monster != 0 and s.seats[lowest(monster)].health == 1
        return 7.5 if m.side == GOOD and (fatal or small >= 3) else -5.0
    if effect.aim == Aim.ALL_HERE:  # these show the Team card, which only a Good Human gains by
        return (4.5 if s.seats[m.seat].shown_card != GOOD else 0.5) if m.side == GOOD and m.deduces else -5.0
    if does >= Does.HASTEN:
        return -5.0
    best, choices = -5.0, targets(s, t, effect, m.seat)
    for seat in range(t.limits.players):
        if has(choices, seat):
            best = max(best, target_score(s, t, m, does, seat))
    return best


@rule
def item_worth(s: State, t: Tables, m: Mind, kind: int) -> float:
    item = t.items[kind]
    does = t.effects[item.use].does
    if not item.cards & t.inventory_cards:
        return 10.0
    if does == Does.TEST and m.deduces:
        return 5.0
    if item.perks & ARMED:
        weapons = 0
        for other in range(len(t.items)):
            weapons += count(s.seats[m.seat].items & t.items[other].cards) if t.items[other].perks & ARMED else 0
        return 4.0 if weapons - (s.seats[m.seat].items & item.cards != 0) <= 0 else 0.5
    if item.on_reveal:
        return 0.2 if s.seats[m.seat].items & item.cards & s.revealed_items else 2.0
    return 2.5 if item.use else 1.5 if item.perks else 1.0


@rule
def plot_worth(s: State, t: Tables, m: Mind, kind: int) -> float:
    does = t.effects[t.plots[kind].effect].does
    if not may_play(s, t, m.seat, kind) or (t.plots[kind].side > Side.GOOD and not has(s.monster, m.seat)):
        return 0.0
    if does == Does.TEST or does == Does.KARMA or t.plots[kind].side == Side.GOOD:
        return 5.0
    if does == Does.MUTUAL_TEST:
        return 5.0 if m.side == GOOD else 0.5
    if does == Does.REFUSE:
        return 1.5 if m.side == GOOD else 6.0
    return 1.0 if does == Does.SACRIFICE or does == Does.EXPOSE else 2.0
