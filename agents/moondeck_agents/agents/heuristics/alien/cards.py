"""What cards and other effects are worth to a human."""

from moondeck.authoring import count, has, lowest, one_of, partition, rule
from moondeck.games.alien.content.sizes import SHUTTLE
from moondeck.games.alien.content.tables import (
    ARMED,
    Aim,
    Does,
    Effect,
    Exposure,
    Side,
    Tables,
    Team,
    is_response,
    is_test,
)
from moondeck.games.alien.rules.cards import free_slots
from moondeck.games.alien.rules.knowledge import known_exposure
from moondeck.games.alien.rules.responses import may_play, targets
from moondeck.games.alien.rules.seats import alien_in, full_health
from moondeck.games.alien.rules.state import State
from moondeck_agents.agents.heuristics.alien.mind import Mind, danger, doubt, is_hostile, risk, unseen_exposure
from moondeck_agents.agents.heuristics.alien.politics import wants_quarantine

_is_for_a_character = one_of(
    (Does.NOTHING, Does.ATTACK, Does.GIVE, Does.IMPEACH, Does.HEAL, Does.WOUND, Does.EXPOSE, Does.SCAN, Does.DISCLOSE),
    (Does.PURGE, Does.CLEANSE, Does.TEST, Does.MUTUAL_TEST, Does.DRAW_ITEMS, Does.DRAW_PLOTS, Does.STEAL, Does.STUN),
    (Does.SHUN, Does.MADDEN, Does.FUMBLE, Does.FORGET),
)
_is_for_the_station = one_of(
    (Does.HASTEN, Does.TO_SHUTTLE, Does.TRAVEL, Does.SPAWN, Does.HATCH, Does.BURN, Does.BLAST, Does.CULL),
    (Does.SACRIFICE, Does.SURVEY, Does.CHART, Does.READY, Does.AWARD, Does.UNMASK),
)
partition(Does, _is_for_a_character, _is_for_the_station, is_response)


@rule
def target_score(s: State, t: Tables, m: Mind, does: Does, seat: int) -> float:
    """Of an effect on one character. A move toward the goal scores 4."""
    p, own = s.seats[seat], seat == m.seat
    enemy = 0.0 if own else 1.0 - danger(s, m, seat) if is_hostile(m) else danger(s, m, seat)
    if is_test(does):
        if does == Does.MUTUAL_TEST and m.side != Team.GOOD:
            return -1.0
        return 28 * doubt(s, t, m, seat) - 0.5
    if does == Does.HEAL:
        return (full_health(s, t, seat) - p.health) * (1.0 + (p.health <= 2)) * (1 - 1.5 * enemy)
    if does == Does.SCAN or does == Does.DISCLOSE:
        return (1.0 + 0.6 * unseen_exposure(s, m, seat)) * (1 - enemy) if unseen_exposure(s, m, seat) else -1.0
    if does == Does.PURGE:
        harmful = known_exposure(s, m.seat, seat, Exposure.RADIATION)
        harmful += 0 if is_hostile(m) else known_exposure(s, m.seat, seat, Exposure.INFECTION)
        return (6.0 * harmful + 1.8 * min(unseen_exposure(s, m, seat), 2)) * (1 - enemy) - 0.5
    if does == Does.IMPEACH:
        urgent = enemy >= 0.55 and p.items & ~t.inventory_cards != 0
        return 4.0 * urgent + 16 * doubt(s, t, m, seat) if wants_quarantine(s, t, m, seat) else -2.0
    if does == Does.STEAL:
        return 6.0 * enemy - 3.0 if p.items & ~t.inventory_cards and not is_hostile(m) else -1.0
    if does == Does.STUN and has(s.revealed_alien, seat):
        return 6.5
    if does == Does.STUN or does == Does.EXPOSE:
        return enemy - 2.0
    return -1.0 - risk(s, t, m, seat) / 10


@rule
def effect_score(s: State, t: Tables, m: Mind, effect: Effect, homeward: bool) -> float:
    does, here = effect.does, s.seats[m.seat].room
    small, alien = s.rooms[here].small, alien_in(s, here)
    if does == Does.HASTEN:
        return 4.2
    if does == Does.TO_SHUTTLE:
        return 6.0 if homeward and t.distance[here][SHUTTLE] >= 2 else -1.0
    if does == Does.DRAW_ITEMS:
        return 3.5 if free_slots(s, t, m.seat) > 0 else 1.0
    if does == Does.DRAW_PLOTS:
        return 2.5
    if does == Does.BLAST:
        return 7.0 if alien and not is_hostile(m) else 3.0 * small
    if does == Does.SACRIFICE:
        fatal = alien != 0 and s.seats[lowest(alien)].health == 1
        return 7.5 if m.side == Team.GOOD and (fatal or small >= 3) else -5.0
    if effect.aim == Aim.ALL_HERE:  # these show the Team card, which only a Good Human gains by
        return (4.5 if s.seats[m.seat].shown_card != Team.GOOD else 0.5) if m.side == Team.GOOD and m.deduces else -5.0
    if not _is_for_a_character(does):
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
    incriminates = t.plots[kind].side == Side.BAD or t.plots[kind].side == Side.ALIEN
    if not may_play(s, t, m.seat, kind) or (incriminates and not has(s.revealed_alien, m.seat)):
        return 0.0
    if does == Does.TEST or does == Does.KARMA or t.plots[kind].side == Side.GOOD:
        return 5.0
    if does == Does.MUTUAL_TEST:
        return 5.0 if m.side == Team.GOOD else 0.5
    if does == Does.REFUSE:
        return 1.5 if m.side == Team.GOOD else 6.0
    return 1.0 if does == Does.SACRIFICE or does == Does.EXPOSE else 2.0
