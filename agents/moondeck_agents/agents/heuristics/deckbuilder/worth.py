"""What a card is worth having, in this mission and at this point."""

from moondeck.authoring import count, has, rule
from moondeck.games.deckbuilder.common.content.tables import (
    BANNED,
    ENEMY,
    FIREARM,
    LOADABLE,
    MEDICAL,
    SAVABLE,
    WEAPON,
    Ability,
    Cost,
    Measure,
    Mission,
    Tables,
    When,
)
from moondeck.games.deckbuilder.common.encoding.estimates import is_sole_candidate
from moondeck.games.deckbuilder.common.rules.abilities import strength
from moondeck.games.deckbuilder.common.rules.goals import cards_in_terms, nearness, still_needs, wanted_cards
from moondeck.games.deckbuilder.common.rules.state import Seat
from moondeck.games.deckbuilder.common.rules.tasks import (
    CardQuestion,
    EnemyQuestion,
    StandingEffect,
    TaskKind,
    WordQuestion,
)
from moondeck.games.deckbuilder.common.rules.zones import card_at, is_a, weapon_room
from .hooks import hooks, own_fighting_worth
from .weights import Weights


@rule
def worth(mission: Mission, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    if is_a(p, slot, BANNED):
        return 0.0
    gear = gear_worth(mission, t, p, w, slot) * (w.gear_when_building if is_building_up(mission, p, w) else 1.0)
    return gear + goal_worth(mission, t, p, w, slot)


@hooks.optional
def gear_worth(mission: Mission, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    """What a card is worth for its abilities: its best use, and all its reactions."""
    card, best, reactions = card_at(t, p, slot), 0.0, 0.0
    for k in range(card.ability_count):
        ability = card.abilities[k]
        value = fighting_worth(t, p, w, slot, ability) + supporting_worth(mission, p, w, ability)
        if ability.when == When.USED:
            best = max(best, value)
        else:
            reactions += value
    crowded = is_a(p, slot, WEAPON) and weapon_room(p) <= 0 and not has(p.prepared, slot)
    return (best + reactions) * (w.no_room_share if crowded else 1.0)


@rule
def fighting_worth(t: Tables, p: Seat, w: Weights, slot: int, ability: Ability) -> float:
    match ability.effect:
        case EnemyQuestion.DISCARD_ENEMY:
            value = w.discard_enemy
        case EnemyQuestion.KILL_ENEMY | EnemyQuestion.RAM:
            value = w.kill_enemy
        case TaskKind.KILL_ALL:
            value = w.kill_all
        case EnemyQuestion.CURE:
            value = w.cure
        case _:
            value = own_fighting_worth(p, w, ability, min(strength(t, p, slot, ability), 6))
    return value * (1 + w.arms_per_wave * p.wave)


@rule
def damage_worth(w: Weights, ability: Ability, amount: int) -> float:
    """Of an ability that deals so much damage, by how often it can."""
    if ability.when == When.WEAPON_PREPARED or ability.when == When.TRAP_PREPARED:
        return w.skill * amount
    if ability.cost == Cost.AMMO:
        return w.ammo_weapon * amount
    if ability.when == When.USED and (ability.cost == Cost.CARD or ability.cost == Cost.NONE):
        return w.lasting_weapon * amount
    return w.first_damage + w.more_damage * (amount - 1)


@rule
def supporting_worth(mission: Mission, p: Seat, w: Weights, ability: Ability) -> float:
    match ability.effect:
        case WordQuestion.HEAL:
            return (w.heal + w.heal_per_wound * count(p.wounds)) * (2 if ability.cost == Cost.NONE else ability.amount)
        case TaskKind.PREVENT:
            return w.prevent * ability.amount
        case StandingEffect.AIM:
            return w.aim if p.prepared & p.sorts[FIREARM] else 0.0
        case CardQuestion.BECOME_AMMO:
            return w.spare_ammo if (p.prepared | p.unprepared) & p.sorts[LOADABLE] else 0.0
        case StandingEffect.FREE_PERSONS:
            return w.free_persons * min(still_needs(mission, p, Measure.SAVED), 6) / 6
        case CardQuestion.RECOVER:
            wanted = still_needs(mission, p, Measure.MEDICAL_USES) + still_needs(mission, p, Measure.CURED)
            return w.recover_for_goal if wanted else w.recover
        case WordQuestion.EXPLORE | CardQuestion.RETRIEVE | CardQuestion.PREPARE | CardQuestion.SAVE:
            return w.aid
    return 0.0


@hooks.optional
def goal_worth(mission: Mission, t: Tables, p: Seat, w: Weights, slot: int) -> float:
    """What a card is worth for the mission's goal."""
    card, saves_wanted = card_at(t, p, slot), still_needs(mission, p, Measure.SAVED) > 0
    value = card.saves * (w.person_for_goal if saves_wanted else w.person_for_gear)
    if count(p.prepared & p.sorts[SAVABLE] & ~(1 << slot)) >= mission.saves_at_once:
        value = 0.0
    if has(wanted_cards(mission, p), slot):
        value += w.wanted + w.wanted_when_near * nearness(mission, p)
        value += w.irreplaceable if is_sole_candidate(mission, p, slot) else 0.0
    if counts_as_a_use(mission, t, p, slot):
        value += w.medical_for_goal
    if mission.saving_destroys_weapon and saves_wanted and is_a(p, slot, WEAPON) and weapon_room(p) > 0:
        value += w.weapon_for_saving
    return value


@rule
def counts_as_a_use(mission: Mission, t: Tables, p: Seat, slot: int) -> bool:
    """Using it brings a goal of medical uses or of cures nearer."""
    card, cures = card_at(t, p, slot), False
    for k in range(card.ability_count):
        cures |= card.abilities[k].effect == EnemyQuestion.CURE
    if cures and still_needs(mission, p, Measure.CURED):
        return True
    return is_a(p, slot, MEDICAL) and still_needs(mission, p, Measure.MEDICAL_USES) > 0


@rule
def is_building_up(mission: Mission, p: Seat, w: Weights) -> bool:
    """A far goal takes many waves, and only a well-stocked deck lives through them."""
    owned = count((p.hand | p.discard | p.deck.members | p.unprepared | p.prepared | p.ammo) & ~p.sorts[ENEMY])
    kit = w.kit + w.kit_per_save * still_needs(mission, p, Measure.SAVED)
    kit += w.kit_per_card * still_needs(mission, p, Measure.PREPARED)
    lasting = still_needs(mission, p, Measure.WAVE) + still_needs(mission, p, Measure.KILLED)
    return lasting > 0 or owned < kit + w.kit_per_area_card * p.area.size * still_needs(mission, p, Measure.EXPLORED)


@rule
def setback(mission: Mission, p: Seat, w: Weights, slot: int) -> float:
    """What the goal loses if this prepared card leaves play."""
    if not has(cards_in_terms(mission, p, Measure.PREPARED, 0), slot):
        return 0.0
    short = still_needs(mission, p, Measure.PREPARED) + still_needs(mission, p, Measure.SAVED)
    return (w.goal_setback + w.irreplaceable * is_sole_candidate(mission, p, slot)) / (1 + abs(w.setback_fade) * short)
