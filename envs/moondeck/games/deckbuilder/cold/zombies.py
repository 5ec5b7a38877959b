"""After the Virus's combat: figures on a card, each of which attacks and dies unless it is dealt with."""

from moondeck.authoring import NOBODY, default_of, has, lowest, rule
from moondeck.games.deckbuilder import enemies
from moondeck.games.deckbuilder.cold.revisions import OWNERS_TEXT
from moondeck.games.deckbuilder.cold.state import ColdSeat, ColdState, News
from moondeck.games.deckbuilder.cold.tables import AMBUSH, RELENTLESS, SAVAGE, UNKILLABLE, UNREVEALED, ColdTables
from moondeck.games.deckbuilder.enemies import MAX_TALLY, cure, disengage, drive_off, health
from moondeck.games.deckbuilder.frames import require, top
from moondeck.games.deckbuilder.state import Enemy, Happening
from moondeck.games.deckbuilder.tables import ENEMY, LEVELS, OF_LEVEL, Task
from moondeck.games.deckbuilder.zones import card_at, distinct, tell, tell_more, tell_numbers, with_face

usual_engage = default_of(enemies.engage)


@rule
def layer(p: ColdSeat, depth: int) -> int:
    """In each level the expansion's cards lie on top."""
    level = LEVELS - 1 - (depth >> 1) if p.reversed_pile else depth >> 1
    return p.sorts[OF_LEVEL + level] & (~p.special if depth & 1 else p.special)


@rule
def engage(t: ColdTables, p: ColdSeat, slot: int) -> None:
    usual_engage(t, p, slot)
    zombie, text = p.enemies[p.enemy_count - 1], t.texts[p.faces[slot]]
    zombie.keywords, zombie.held, zombie.lethal = text.keywords, text.delayed, p.fallen[slot]
    p.fallen[slot] = 0


@rule
def figures_in(t: ColdTables, p: ColdSeat, cards: int) -> int:
    """Of zombie cards that are not in play."""
    total, cards = 0, cards & p.sorts[ENEMY]
    while cards:
        total += card_at(t, p, lowest(cards)).size - p.fallen[lowest(cards)]
        cards &= cards - 1
    return total


@rule
def bite(zombie: Enemy) -> int:
    return 2 if zombie.keywords & SAVAGE else 1


@rule
def is_ambushed(s: ColdState, t: ColdTables) -> bool:
    keywords = 0
    for seat in range(t.limits.players):
        for place in range(s.seats[seat].enemy_count):
            keywords |= s.seats[seat].enemies[place].keywords
    return keywords & AMBUSH != 0


@rule
def binds(t: ColdTables, actor: int, owner: ColdSeat) -> bool:
    """Whether the text of this owner's zombies holds for that seat. Ambush alone holds for all."""
    return actor == owner.number or t.limits.revision < OWNERS_TEXT


@rule
def reaching(task: int, bound: bool) -> int:
    """The task whose targets this one has. Where no text binds, it reaches all that removing would."""
    if bound:
        return task
    if task == Task.KILL_DISCARDED:
        return Task.REMOVE_DISCARDED.value
    kills = task == Task.LETHAL or task == Task.KILL_ENEMY or task == Task.RAM
    return Task.REMOVE.value if kills or task == Task.BASHING or task == Task.DISCARD_ENEMY else task


@rule
def is_open_to(p: ColdSeat, zombie: Enemy, task: int) -> bool:
    """For its owner."""
    if task == Task.REVEAL:
        return zombie.keywords & UNREVEALED != 0
    if health(zombie) <= 0:
        return False
    if task == Task.LETHAL or task == Task.KILL_ENEMY:
        return not zombie.keywords & UNKILLABLE
    if task == Task.BASHING or task == Task.DISCARD_ENEMY:
        return not zombie.keywords & RELENTLESS
    if task == Task.RAM:
        return not zombie.keywords & UNKILLABLE or not zombie.keywords & RELENTLESS
    if task == Task.DELAY:
        return not zombie.held and not zombie.keywords & AMBUSH
    if task == Task.CURE:
        return zombie.size == 1 and has(p.sorts[OF_LEVEL] & ~p.special, zombie.slot)
    return True


@rule
def credit(p: ColdSeat, kills: int) -> None:
    p.killed = min(p.killed + kills, MAX_TALLY)


@rule
def affect(s: ColdState, t: ColdTables, p: ColdSeat, task: int, place: int) -> None:
    """One unit of an effect. Cards leave once all of it is assigned."""
    owner = s.seats[top(s).on]
    zombie = owner.enemies[place]
    figures = 1 if task == Task.LETHAL or task == Task.BASHING or task == Task.REMOVE else health(zombie)
    unkillable = zombie.keywords & UNKILLABLE != 0 and binds(t, p.number, owner)
    if task == Task.CURE:
        cure(s, t, p, owner, disengage(owner, place))
    elif task == Task.REVEAL:
        reveal(s, t, p, zombie)
    elif task == Task.DELAY:
        zombie.held = True
        tell(s, owner, News.DELAYED, zombie.slot)
    elif task == Task.REMOVE:
        remove(s, owner, zombie, figures)
    elif task == Task.BASHING or task == Task.DISCARD_ENEMY or unkillable:
        zombie.bashing += figures
        tell_more(s, owner, Happening.BASHED, zombie.slot, figures)
    else:
        zombie.lethal += figures
        credit(p, figures)
        tell_more(s, owner, Happening.HIT, zombie.slot, figures)


@rule
def remove(s: ColdState, owner: ColdSeat, zombie: Enemy, figures: int) -> None:
    zombie.lethal += figures
    tell_more(s, owner, News.REMOVED, zombie.slot, figures)


@rule
def reveal(s: ColdState, t: ColdTables, p: ColdSeat, zombie: Enemy) -> None:
    text = t.texts[p.faces[zombie.slot]]
    zombie.keywords &= ~UNREVEALED
    tell(s, p, News.REVEALED, zombie.slot)
    require(s, text.effect, zombie.slot, text.amount)


@rule
def conclude(s: ColdState, t: ColdTables, owner: ColdSeat, task: int) -> None:
    discarding = reaching(Task.DISCARD_ENEMY, binds(t, s.core.player, owner))
    for place in range(owner.enemy_count if task == Task.RAM else 0):
        if is_open_to(owner, owner.enemies[place], discarding):
            owner.enemies[place].bashing += health(owner.enemies[place])
    settle(s, owner)


@rule
def settle(s: ColdState, p: ColdSeat) -> None:
    """A card stays until every figure is handled. If any was discarded, it takes its kills to the discard pile."""
    place = 0
    while place < p.enemy_count:
        zombie = p.enemies[place]
        if health(zombie) > 0:
            place += 1
        elif zombie.bashing:
            p.fallen[zombie.slot] = zombie.lethal
            drive_off(s, p, disengage(p, place))
        else:
            send_home(s, p, disengage(p, place))


@rule
def send_home(s: ColdState, p: ColdSeat, slot: int) -> None:
    p.legion |= 1 << slot
    tell(s, p, Happening.KILLED, slot)


@rule
def let_attack(s: ColdState, t: ColdTables, p: ColdSeat, place: int) -> None:
    """One figure. If it cannot be killed, it is removed."""
    zombie = p.enemies[place]
    zombie.lethal += 1
    credit(p, 0 if zombie.keywords & UNKILLABLE else 1)
    tell_more(s, p, Happening.ATTACKED, zombie.slot, zombie.keywords & UNKILLABLE)
    for _ in range(bite(zombie)):
        require(s, Task.THREATEN, NOBODY, 1)
    settle(s, p)


@rule
def pay_off(s: ColdState, p: ColdSeat, place: int) -> None:
    remove(s, p, p.enemies[place], health(p.enemies[place]))
    settle(s, p)


@rule
def discarded_targets(t: ColdTables, p: ColdSeat, task: int) -> int:
    """Of each face in the discard pile, the card that is nearest to leaving it."""
    found, faces = 0, distinct(p, p.discard & p.sorts[ENEMY])
    while faces:
        best = lowest(faces)
        faces &= faces - 1
        if task == Task.KILL_DISCARDED and t.texts[p.faces[best]].keywords & UNKILLABLE:
            continue
        copies = with_face(p, p.discard & p.sorts[ENEMY], p.faces[best])
        while copies:
            best = lowest(copies) if p.fallen[lowest(copies)] > p.fallen[best] else best
            copies &= copies - 1
        found |= 1 << best
    return found


@rule
def hit_discarded(s: ColdState, t: ColdTables, p: ColdSeat, owner: ColdSeat, task: int, slot: int) -> None:
    owner.fallen[slot] += 1
    if task == Task.KILL_DISCARDED:
        credit(p, 1)
    tell_more(s, owner, Happening.SUPPRESSED, slot, task == Task.KILL_DISCARDED)
    if owner.fallen[slot] == card_at(t, owner, slot).size:
        clear_away(s, owner, slot)


@rule
def clear_away(s: ColdState, owner: ColdSeat, slot: int) -> None:
    owner.discard ^= 1 << slot
    owner.fallen[slot] = 0
    send_home(s, owner, slot)


@rule
def kill_all(s: ColdState, t: ColdTables, p: ColdSeat, owner: ColdSeat) -> None:
    kills, bound = 0, binds(t, p.number, owner)
    for place in range(owner.enemy_count):
        zombie = owner.enemies[place]
        if is_open_to(owner, zombie, reaching(Task.KILL_ENEMY, bound)):
            kills += health(zombie)
            zombie.lethal += health(zombie)
    settle(s, owner)
    while True:
        cards = discarded_targets(t, owner, reaching(Task.KILL_DISCARDED, bound))
        if not cards:
            break
        kills += figures_in(t, owner, cards & -cards)
        clear_away(s, owner, lowest(cards))
    credit(p, kills)
    tell_numbers(s, News.KILLED_ALL, kills, 0)


@rule
def disperse(p: ColdSeat) -> None:
    """The zombies of a player who is gone return to their pile."""
    while p.enemy_count:
        p.legion |= 1 << disengage(p, 0)
