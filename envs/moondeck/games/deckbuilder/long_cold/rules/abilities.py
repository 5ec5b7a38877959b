"""When this game's cards have an effect, and what its skills, companions and ambushes change."""

from moondeck.authoring import default_of, has, lowest, rule
from ...common.content.tables import ACTING, Ability, Needs
from ...common.rules import abilities, enemies, questions
from ...common.rules.actions import BOTH_WOUNDS, LEG
from ...common.rules.tasks import CardQuestion
from ...common.rules.zones import card_at
from ..content.tables import ColdTables, ColdWhen
from . import players, zombies
from .actions import COMPANION
from .state import ColdSeat, ColdState
from .task_kinds import ColdStandingEffect, ColdTaskKind, helps

usual_use, usual_preparable = default_of(abilities.use), default_of(questions.preparable)


@rule
def wound_spaces(t: ColdTables, p: ColdSeat) -> int:
    return BOTH_WOUNDS | 1 << COMPANION if abilities.standing(t, p, ColdStandingEffect.WOUND_SPACE) else BOTH_WOUNDS


@rule
def preparable(s: ColdState, t: ColdTables, p: ColdSeat) -> int:
    return 0 if zombies.is_ambushed(s, t) else usual_preparable(s, t, p)


@rule
def has_effect(s: ColdState, t: ColdTables, p: ColdSeat, slot: int, ability: Ability) -> bool:
    effect = ability.effect
    if ability.needs == Needs.LEG and has(p.wounds, LEG):
        return False
    if helps(effect):
        return players.reach(s, t, p.number, ability) != 0
    if ability.needs == Needs.NO_ENEMIES and enemies.attackers(p):
        return False
    if effect == ColdTaskKind.DRAW:
        return p.deck.size > 0
    if effect == ColdTaskKind.TAKE_TOP or effect == ColdTaskKind.SEARCH:
        return p.area.size > 0
    return questions.answers(s, t, p, effect, slot) != 0


@rule
def use(s: ColdState, t: ColdTables, p: ColdSeat, slot: int, ability: Ability) -> None:
    """Skills react after the use. Loading is no use, and neither is what a card does on being prepared."""
    skills, reacting = p.prepared & p.sorts[ACTING + ColdWhen.USING] & ~(1 << slot), 0
    while skills and ability.effect != CardQuestion.LOAD:
        if abilities.ability_for(card_at(t, p, lowest(skills)), ColdWhen.USING).of & card_at(t, p, slot).types:
            reacting |= skills & -skills
        skills &= skills - 1
    abilities.invite(s, ColdWhen.USING, reacting)
    usual_use(s, t, p, slot, ability)
