"""After the Virus's combat: figures on a card, each of which attacks and dies unless it is dealt with."""

from moondeck.authoring import NOBODY, default_of, handles, has, lowest, one_of, rule
from ...common.content.tables import ENEMY, LEVELS, OF_LEVEL
from ...common.rules import enemies, zones
from ...common.rules.events import EventKind, tell, tell_more, tell_numbers
from ...common.rules.tasks import EnemyQuestion, require, top
from ..content.tables import AMBUSH, RELENTLESS, SAVAGE, UNKILLABLE, UNREVEALED, ColdTables
from .revisions import OWNERS_TEXT
from .state import ColdEventKind, ColdSeat, ColdState, Zombie
from .task_kinds import ColdCardQuestion, ColdEnemyQuestion, ColdTaskKind, by_figure, is_enemy_question

usual_engage = default_of(enemies.engage)
_kills = one_of(ColdEnemyQuestion.KILL, EnemyQuestion.KILL_ENEMY, EnemyQuestion.RAM)
kills_or_discards = one_of(_kills, ColdEnemyQuestion.DISCARD, EnemyQuestion.DISCARD_ENEMY)


@rule
def layer(p: ColdSeat, depth: int) -> int:
    """In each level the expansion's cards lie on top."""
    level = LEVELS - 1 - (depth >> 1) if p.reversed_pile else depth >> 1
    return p.sorts[OF_LEVEL + level] & (~p.special if depth & 1 else p.special)


@rule
def engage(t: ColdTables, p: ColdSeat, slot: int) -> None:
    usual_engage(t, p, slot)
    zombie, text = p.enemies[p.enemy_count - 1], t.texts[p.faces[slot]]
    zombie.keywords, zombie.delayed, zombie.down = text.keywords, text.delayed, p.fallen[slot]
    p.fallen[slot] = 0


@rule
def health(zombie: Zombie) -> int:
    """Its figures that are still standing."""
    return zombie.size - zombie.down - zombie.discarded


@rule
def will_attack(zombie: Zombie) -> bool:
    return not zombie.delayed


@rule
def is_alike(zombie: Zombie, other: Zombie) -> bool:
    same_figures = other.down == zombie.down and other.discarded == zombie.discarded
    return same_figures and other.delayed == zombie.delayed and other.keywords == zombie.keywords


@rule
def copy_condition(zombie: Zombie, to: Zombie) -> None:
    to.down, to.discarded, to.delayed, to.keywords = zombie.down, zombie.discarded, zombie.delayed, zombie.keywords


@rule
def figures_in(t: ColdTables, p: ColdSeat, cards: int) -> int:
    """The standing figures on these cards, as far as they are zombie cards, which are not in play."""
    total, cards = 0, cards & p.sorts[ENEMY]
    while cards:
        total += zones.card_at(t, p, lowest(cards)).size - p.fallen[lowest(cards)]
        cards &= cards - 1
    return total


@rule
def bite(zombie: Zombie) -> int:
    """The wounds that each of its figures gives."""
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
def reaching(kind: int, bound: bool) -> int:
    """The question whose targets this one has. Where no text binds, it reaches all that removing would."""
    if bound:
        return kind
    if kind == ColdCardQuestion.KILL_DISCARDED:
        return ColdCardQuestion.REMOVE_DISCARDED.value
    return ColdEnemyQuestion.REMOVE.value if kills_or_discards(kind) else kind


@rule
@handles(is_enemy_question)
def is_open_to(p: ColdSeat, zombie: Zombie, kind: int) -> bool:
    """For its owner, whom its text binds."""
    if kind != ColdEnemyQuestion.REVEAL and health(zombie) <= 0:
        return False
    match kind:
        case ColdEnemyQuestion.REVEAL:
            return zombie.keywords & UNREVEALED != 0
        case ColdEnemyQuestion.KILL | EnemyQuestion.KILL_ENEMY:
            return not zombie.keywords & UNKILLABLE
        case ColdEnemyQuestion.DISCARD | EnemyQuestion.DISCARD_ENEMY:
            return not zombie.keywords & RELENTLESS
        case EnemyQuestion.RAM:
            return not zombie.keywords & UNKILLABLE or not zombie.keywords & RELENTLESS
        case ColdEnemyQuestion.DELAY:
            return not zombie.delayed and not zombie.keywords & AMBUSH
        case EnemyQuestion.CURE:
            return zombie.size == 1 and has(p.sorts[OF_LEVEL] & ~p.special, zombie.slot)
        case ColdEnemyQuestion.REMOVE:
            return True
    return False


@rule
def credit(p: ColdSeat, kills: int) -> None:
    p.killed = min(p.killed + kills, enemies.MAX_TALLY)
    p.tally.killed += kills


@rule
@handles(is_enemy_question)
def affect(s: ColdState, t: ColdTables, p: ColdSeat, kind: int, place: int) -> None:
    """Cards leave once all of the effect is assigned. Ramming a card that cannot be killed discards it."""
    owner = s.seats[top(s).on]
    zombie = owner.enemies[place]
    figures = 1 if by_figure(kind) else health(zombie)
    unkillable = zombie.keywords & UNKILLABLE != 0 and binds(t, p.number, owner)
    match kind:
        case EnemyQuestion.CURE:
            enemies.cure(s, t, p, owner, enemies.disengage(owner, place))
        case ColdEnemyQuestion.REVEAL:
            text = t.texts[p.faces[zombie.slot]]
            zombie.keywords &= ~UNREVEALED
            tell(s, p, ColdEventKind.REVEALED, zombie.slot)
            require(s, text.effect, zombie.slot, text.amount)
        case ColdEnemyQuestion.DELAY:
            zombie.delayed = True
            tell(s, owner, ColdEventKind.DELAYED, zombie.slot)
        case ColdEnemyQuestion.REMOVE:
            remove(s, owner, zombie, figures)
        case ColdEnemyQuestion.KILL | EnemyQuestion.KILL_ENEMY | EnemyQuestion.RAM if not unkillable:
            zombie.down += figures
            credit(p, figures)
            tell_more(s, owner, ColdEventKind.FIGURES_KILLED, zombie.slot, figures)
        case (
            ColdEnemyQuestion.DISCARD
            | EnemyQuestion.DISCARD_ENEMY
            | ColdEnemyQuestion.KILL
            | EnemyQuestion.KILL_ENEMY
            | EnemyQuestion.RAM
        ):
            zombie.discarded += figures
            tell_more(s, owner, ColdEventKind.FIGURES_DISCARDED, zombie.slot, figures)


@rule
def remove(s: ColdState, owner: ColdSeat, zombie: Zombie, figures: int) -> None:
    zombie.down += figures
    tell_more(s, owner, ColdEventKind.REMOVED, zombie.slot, figures)


@rule
def conclude(s: ColdState, t: ColdTables, owner: ColdSeat, kind: int) -> None:
    discarding = reaching(EnemyQuestion.DISCARD_ENEMY, binds(t, s.core.player, owner))
    for place in range(owner.enemy_count if kind == EnemyQuestion.RAM else 0):
        if is_open_to(owner, owner.enemies[place], discarding):
            owner.enemies[place].discarded += health(owner.enemies[place])
    settle(s, owner)


@rule
def settle(s: ColdState, p: ColdSeat) -> None:
    """A card stays until every figure is handled. If any was discarded, it takes its kills to the discard pile."""
    place = 0
    while place < p.enemy_count:
        zombie = p.enemies[place]
        if health(zombie) > 0:
            place += 1
        elif zombie.discarded:
            p.fallen[zombie.slot] = zombie.down
            enemies.drive_off(s, p, enemies.disengage(p, place))
        else:
            send_home(s, p, enemies.disengage(p, place))


@rule
def send_home(s: ColdState, p: ColdSeat, slot: int) -> None:
    p.enemy_pile |= 1 << slot
    tell(s, p, EventKind.KILLED, slot)


@rule
def let_attack(s: ColdState, t: ColdTables, p: ColdSeat, place: int) -> None:
    """One figure attacks, and dies. If it cannot be killed, it is removed."""
    zombie = p.enemies[place]
    zombie.down += 1
    p.tally.attacks += 1
    credit(p, 0 if zombie.keywords & UNKILLABLE else 1)
    tell_more(s, p, EventKind.ATTACKED, zombie.slot, zombie.keywords & UNKILLABLE)
    for _ in range(bite(zombie)):
        require(s, ColdTaskKind.THREATEN, NOBODY, 1)
    settle(s, p)


@rule
def pay_off(s: ColdState, p: ColdSeat, slot: int) -> None:
    for place in range(p.enemy_count):
        if p.enemies[place].slot == slot:
            remove(s, p, p.enemies[place], health(p.enemies[place]))
    settle(s, p)


@rule
def discarded_targets(t: ColdTables, p: ColdSeat, kind: int) -> int:
    """Of each face in the discard pile, the card that is nearest to leaving it."""
    found, faces = 0, zones.distinct(p, p.discard & p.sorts[ENEMY])
    while faces:
        best = lowest(faces)
        faces &= faces - 1
        if kind == ColdCardQuestion.KILL_DISCARDED and t.texts[p.faces[best]].keywords & UNKILLABLE:
            continue
        copies = zones.with_face(p, p.discard & p.sorts[ENEMY], p.faces[best])
        while copies:
            best = lowest(copies) if p.fallen[lowest(copies)] > p.fallen[best] else best
            copies &= copies - 1
        found |= 1 << best
    return found


@rule
def hit_discarded(s: ColdState, t: ColdTables, p: ColdSeat, owner: ColdSeat, kind: int, slot: int) -> None:
    owner.fallen[slot] += 1
    if kind == ColdCardQuestion.KILL_DISCARDED:
        credit(p, 1)
    tell_more(s, owner, ColdEventKind.HIT_IN_DISCARD_PILE, slot, kind == ColdCardQuestion.KILL_DISCARDED)
    if owner.fallen[slot] == zones.card_at(t, owner, slot).size:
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
        if is_open_to(owner, zombie, reaching(EnemyQuestion.KILL_ENEMY, bound)):
            kills += health(zombie)
            zombie.down += health(zombie)
    settle(s, owner)
    while True:
        cards = discarded_targets(t, owner, reaching(ColdCardQuestion.KILL_DISCARDED, bound))
        if not cards:
            break
        kills += figures_in(t, owner, cards & -cards)
        clear_away(s, owner, lowest(cards))
    credit(p, kills)
    tell_numbers(s, ColdEventKind.KILLED_ALL, kills, 0)


@rule
def disperse(p: ColdSeat) -> None:
    """The zombies of a player who is gone return to their pile."""
    while p.enemy_count:
        p.enemy_pile |= 1 << enemies.disengage(p, 0)
