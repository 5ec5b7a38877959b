"""Arithmetic that a player does at a glance, with figures in place of damage."""

from moondeck.authoring import rule
from moondeck.games.deckbuilder.cold.helping import in_discard
from moondeck.games.deckbuilder.cold.state import ColdSeat, ColdState
from moondeck.games.deckbuilder.cold.tables import MAX_FIGURES, ColdTables
from moondeck.games.deckbuilder.cold.zombies import binds, bite, figures_in, is_open_to, reaching
from moondeck.games.deckbuilder.enemies import health
from moondeck.games.deckbuilder.outlook import Blow, levels_in
from moondeck.games.deckbuilder.tables import ASKS_CARD, IN_TERM, Task


@rule
def waiting(p: ColdSeat) -> int:
    """The wounds to come, if nothing is done about the zombies."""
    total = 0
    for place in range(p.enemy_count):
        zombie = p.enemies[place]
        total += 0 if zombie.held else health(zombie) * bite(zombie)
    return total


@rule
def blow_on_own(p: ColdSeat, effect: int, amount: int) -> Blow:
    return blow_on_figures(p, effect, amount, True)


@rule
def blow_on_figures(p: ColdSeat, effect: int, amount: int, bound: bool) -> Blow:
    """Those that are not delayed first; of whole cards, the largest first."""
    by_figure = effect == Task.LETHAL or effect == Task.BASHING or effect == Task.REMOVE
    task = reaching(Task.KILL_ENEMY.value if effect == Task.KILL_ALL else effect, bound)
    deadly = effect != Task.BASHING and effect != Task.DISCARD_ENEMY and effect != Task.DELAY
    stopped, killed, done = 0, 0, 0
    left = p.enemy_count if effect == Task.KILL_ALL else amount
    while left > 0:
        best, rank = 0, 0
        for place in range(p.enemy_count):
            zombie = p.enemies[place]
            own = health(zombie) + (0 if zombie.held else MAX_FIGURES * bite(zombie))
            if not done >> place & 1 and own > rank and is_open_to(p, zombie, task):
                best, rank = place, own
        if not rank:
            break
        zombie, done = p.enemies[best], done | 1 << best
        figures = min(health(zombie), left) if by_figure else health(zombie)
        stopped += 0 if zombie.held else figures * bite(zombie)
        killed, left = killed + (figures if deadly else 0), left - (figures if by_figure else 1)
    for place in range(p.enemy_count if effect == Task.RAM else 0):
        zombie = p.enemies[place]
        if not done >> place & 1 and not zombie.held and is_open_to(p, zombie, reaching(Task.DISCARD_ENEMY, bound)):
            stopped += health(zombie) * bite(zombie)
    if effect == Task.KILL_ALL:
        return Blow(stopped, killed + levels_in(p, p.discard), 0)
    return Blow(stopped, killed, left)


@rule
def outcome_on(t: ColdTables, actor: int, owner: ColdSeat, effect: int, amount: int) -> Blow:
    """Of any effect that helps."""
    if in_discard(effect):
        killed = min(amount, figures_in(t, owner, owner.discard))
        return Blow(0, killed, amount - killed)
    if effect < ASKS_CARD or effect == Task.KILL_ALL:
        return blow_on_figures(owner, effect, amount, binds(t, actor, owner))
    return Blow(0, 0, 0)


@rule
def wanted_later(s: ColdState, t: ColdTables, face: int) -> bool:
    """A later mission's goal names this card, or its type."""
    sorts = 0
    for stage in range(s.stage + 1, s.route.length):
        sorts |= t.missions[s.route.missions[stage]].sorts[face]
    return sorts >> IN_TERM != 0
