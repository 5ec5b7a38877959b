"""Arithmetic that a player does at a glance, from what is in plain sight. Observations and features report it."""

from typing import NamedTuple

from moondeck.authoring import count, has, lowest, rule
from moondeck.games.deckbuilder.abilities import ability_for, strength
from moondeck.games.deckbuilder.enemies import health
from moondeck.games.deckbuilder.hooks import hooks
from moondeck.games.deckbuilder.state import Seat
from moondeck.games.deckbuilder.tables import ACTING, LEVELS, OF_LEVEL, Cost, Tables, Task, When
from moondeck.games.deckbuilder.wounds import wound_spaces
from moondeck.games.deckbuilder.zones import ammo_under, card_at


class Blow(NamedTuple):
    """The most that an effect could do to the enemies that have yet to attack, the weakest first."""

    stopped: int
    levels_killed: int
    spare: int


@hooks.optional
def waiting(p: Seat) -> int:
    """How many enemies have yet to attack."""
    total = 0
    for place in range(p.enemy_count):
        total += not p.enemies[place].held
    return total


@rule
def levels_in(p: Seat, cards: int) -> int:
    total = 0
    for level in range(LEVELS):
        total += (level + 1) * count(cards & p.sorts[OF_LEVEL + level])
    return total


@rule
def preventable(t: Tables, p: Seat) -> int:
    """Wounds that need not land this turn."""
    total, cards = int(p.shield), p.prepared & p.sorts[ACTING + When.WOUNDED] & ~p.used
    while cards:
        total += ability_for(card_at(t, p, lowest(cards)), When.WOUNDED).amount
        cards &= cards - 1
    return total


@rule
def survivable(t: Tables, p: Seat) -> int:
    """Attacks, this turn."""
    return count(wound_spaces(t, p) & ~p.wounds) + preventable(t, p)


@rule
def damage_ready(t: Tables, p: Seat) -> int:
    """From the prepared cards, each by its best use, with the ammunition that it has."""
    total, cards = 0, p.prepared & p.sorts[ACTING + When.USED] & ~p.used
    while cards:
        slot, best = lowest(cards), 0
        card = card_at(t, p, slot)
        for k in range(card.ability_count):
            ability = card.abilities[k]
            if ability.when == When.USED and (ability.effect <= Task.BASHING or ability.effect == Task.REMOVE):
                times = count(ammo_under(p, slot)) if ability.cost == Cost.AMMO else 1
                best = max(best, strength(t, p, slot, ability) * (min(times, 1) if card.once_a_turn else times))
        total += best
        cards &= cards - 1
    return total


@hooks.optional
def blow(p: Seat, effect: int, amount: int) -> Blow:
    if effect == Task.LETHAL or effect == Task.BASHING:
        return damage_blow(p, effect, amount)
    stopped = killed = done = 0
    for level in range(LEVELS, 0, -1):  # whole enemies go, so the strongest first
        for place in range(p.enemy_count):
            enemy = p.enemies[place]
            if enemy.size != level or (effect == Task.CURE and level > 1):
                continue
            reached = effect == Task.KILL_ALL or (done < amount and (effect == Task.RAM or not enemy.held))
            stopped += not enemy.held and (reached or effect == Task.RAM)
            killed += level if reached and effect != Task.DISCARD_ENEMY else 0
            done += reached
    return Blow(stopped, killed + (levels_in(p, p.discard) if effect == Task.KILL_ALL else 0), 0)


@rule
def damage_blow(p: Seat, effect: int, amount: int) -> Blow:
    stopped = killed = finished = 0
    left = amount
    for size in range(1, LEVELS + 1):
        for place in range(p.enemy_count):
            enemy = p.enemies[place]
            if not enemy.held and health(enemy) == size and size <= left:
                stopped, left, finished = stopped + 1, left - size, finished | 1 << place
                killed += enemy.size if effect == Task.LETHAL and not enemy.bashing else 0
    for place in range(p.enemy_count):
        if not has(finished, place):
            left -= max(health(p.enemies[place]), 0)
    return Blow(stopped, killed, max(left, 0))
