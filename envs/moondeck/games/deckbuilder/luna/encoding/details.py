"""What the option `detailed` adds to the numbers, so that all that a pack can say reaches a policy.

The usual fields cut amounts off where the game's own cards end, and leave out what those never vary. Here no amount is
cut off: *x of k* is x / (x + k), which is a half at k.
"""

from enum import IntEnum
from typing import Annotated

from moondeck.authoring import F32, NOBODY, PASS, Array, Moves, Record, count, fields_of, has, lowest, part, rule
from ...common.content.profiles import WANTED
from ...common.content.tables import (
    ABILITIES,
    ANY,
    BANNED,
    ENEMY,
    HAND,
    IN_TERM,
    LAST_WAVE,
    LEVELS,
    OF_LEVEL,
    POWERS,
    TERMS,
    Ability,
    Cost,
    Measure,
    Needs,
    When,
)
from ...common.encoding import fields
from ...common.encoding.observation import GOAL_SCALES, is_asked, sum_powers
from ...common.rules import actions, flow, goals, piles, questions, zones
from ...common.rules.tasks import is_common_card_question, top
from .. import encoding
from ..content import LunaAbility, LunaMission, LunaTables
from ..rules.state import LunaSeat, LunaState
from . import MoveFeatures, Observation, Powers

Stock = IntEnum("Stock", "AREA PLACED DESTROYED SOURCE", start=0)
AREA_SCALE = 8
_EFFECT_PLACES = fields.as_tuple({kind: place for place, kind in enumerate(LunaAbility.KINDS.values())})
_GOAL_SCALES = fields.as_tuple(GOAL_SCALES)


class Rules(Record):
    saves_at_once: Annotated[F32, "1 / the most cards that one card may save, or 0 for any number"]
    no_free_card: Annotated[F32, "a save never gives a free card"]
    waves_left: Annotated[F32, "waves left / 20"]
    banned: Annotated[F32, "cards that are good only as payment, of 6"]


class TermLeft(Record):
    missing: Annotated[F32, "how much of it is missing, of the measure's scale"]
    in_play: Annotated[F32, "cards that count for it and are in play, unprepared, of 2"]
    near: Annotated[F32, "those in the hand, the draw deck, the discard pile, under a weapon or explored, of 2"]
    in_area: Annotated[F32, "those in the area deck, of 4"]


class DetailedObservation(Observation):
    stock: Annotated[
        Array[Powers],
        Stock,
        "the powers of the area deck's cards / 8, without banned ones; of those with a known place, each / that place; "
        "of the destroyed cards; and of the card that the open question comes from",
    ]
    rules: Rules
    terms: Annotated[Array[TermLeft], TERMS, "per condition of the goal that is not met"]
    horde: Annotated[fields.ByLevel, "enemy cards anywhere, per level, of 5"]


class Printed(Record):
    retrieve: Annotated[F32, "its retrieve cost / 5"]
    prepare: Annotated[F32, "its prepare cost / 5"]
    load: Annotated[F32, "the ammunition that preparing it takes / 5, unless any will do"]
    saves: Annotated[F32, "its rewards when saved / 5"]
    destroyed_when_saved: Annotated[F32, "saving destroys it"]
    payment_in_hand: Annotated[F32, "the card that preparing it names is in the hand"]
    payments_owned: Annotated[F32, "copies of that card in the hand, the draw deck or the discard pile, of 2"]
    term_missing: Annotated[F32, "what is missing of the goal's conditions that count it, of 2"]


class AbilityFacts(Record):
    effect: Annotated[Array[F32], tuple(LunaAbility.KINDS), "one-hot"]
    when: Annotated[Array[F32], When, "one-hot"]
    cost: Annotated[Array[F32], Cost, "one-hot"]
    needs_leg: Annotated[F32, "it needs an unwounded leg"]
    needs_no_enemies: Annotated[F32, "it needs no enemy to be in play"]
    per_person: Annotated[F32, "its amount is for each prepared person"]
    amount: Annotated[F32, "its amount, of 2"]


class DetailedFeatures(MoveFeatures):
    printed: Printed
    abilities: Annotated[Array[AbilityFacts], ABILITIES, "the card's; for a use, that one comes first"]


_STOCK, _TERMS = fields_of(DetailedObservation, "stock"), fields_of(DetailedObservation, "terms")


@rule
def of(amount: int, half: int) -> float:
    return amount / (amount + half)


@rule
def owned(p: LunaSeat) -> int:
    return p.hand | p.deck.members | p.discard


@rule
def observe(s: LunaState, t: LunaTables, seat: int, o: DetailedObservation, wanted: int) -> None:
    encoding.observe(s, t, seat, o, wanted)
    p, mission = s.seats[seat], t.missions[s.mission]
    if wanted & _STOCK:
        observe_stock(s, t, p, o)
    if wanted & _TERMS:
        observe_terms(mission, p, o)
    o.rules.saves_at_once = 0.0 if mission.saves_at_once == ANY else 1 / mission.saves_at_once
    o.rules.no_free_card, o.rules.banned = not mission.saving_retrieves, of(count(p.sorts[BANNED]), 6)
    o.rules.waves_left = part(mission.last_wave - p.wave, LAST_WAVE)
    enemies = p.enemy_pile | owned(p) | p.area.members
    for place in range(p.enemy_count):
        enemies |= 1 << p.enemies[place].slot
    for level in range(LEVELS):
        o.horde[level] = of(count(enemies & p.sorts[OF_LEVEL + level]), 5)


@rule
def observe_stock(s: LunaState, t: LunaTables, p: LunaSeat, o: DetailedObservation) -> None:
    sought, area = goals.wanted_cards(t.missions[s.mission], p), o.stock[Stock.AREA.value]
    cards = p.area.members & ~p.sorts[BANNED] & ~p.sorts[ENEMY]
    wanted = count(cards & sought)
    while cards:  # `sum_powers` would cut these off too soon
        powers = t.powers[p.faces[lowest(cards)]].amounts
        for k in range(POWERS):
            area[k] += powers[k]
        cards &= cards - 1
    area[WANTED] = wanted / 4
    for k in range(POWERS):
        area[k] = min(area[k] / AREA_SCALE, 1.0)
    sum_powers(t, p, p.destroyed, sought, o.stock[Stock.DESTROYED.value])
    if is_asked(s, p) and top(s).card != NOBODY:
        sum_powers(t, p, 1 << top(s).card, sought, o.stock[Stock.SOURCE.value])
    placed, sums = p.area.placed, o.stock[Stock.PLACED.value]
    while placed:
        slot = lowest(placed)
        place, powers = 1 + piles.depth_of(p.area, slot), t.powers[p.faces[slot]].amounts
        for k in range(POWERS):
            sums[k] = min(sums[k] + (has(sought, slot) / 4 if k == WANTED else powers[k] + 0.0) / place, 1.0)
        placed &= placed - 1


@rule
def observe_terms(mission: LunaMission, p: LunaSeat, o: DetailedObservation) -> None:
    for k in range(mission.term_count):
        short, measure, cards = goals.missing(mission, p, k), mission.terms[k].measure, p.sorts[IN_TERM + k]
        if short > 0:
            term = o.terms[k]
            term.missing = of(p.area.size, 16) if measure == Measure.EXPLORED else of(short, _GOAL_SCALES[measure])
            term.in_play, term.in_area = of(count(cards & p.unprepared), 2), of(count(cards & p.area.members), 4)
            term.near = of(count(cards & (owned(p) | p.ammo | p.explored)), 2)


@rule
def features(s: LunaState, t: LunaTables, moves: Moves, rows: Array[DetailedFeatures]) -> None:
    encoding.features(s, t, moves, rows)  # type: ignore[arg-type]
    p = s.seats[s.core.player]
    for k in range(moves.count):
        action = moves.actions[k]
        if s.depth:
            if action != PASS and is_common_card_question(top(s).kind):
                describe_card(s, t, p, questions.answer_in(s, t, p, top(s).kind, top(s).card, action), 0, rows[k])
        elif action >= actions.BY_FACE:
            first = max(actions.block_of(t, action) - actions.USE, 0)
            describe_card(s, t, p, flow.card_in(t, p, action), first, rows[k])


@rule
def describe_card(s: LunaState, t: LunaTables, p: LunaSeat, slot: int, first: int, f: DetailedFeatures) -> None:
    """Its abilities are listed from this one round."""
    card, mission, out = zones.card_at(t, p, slot), t.missions[s.mission], f.printed
    out.retrieve, out.prepare, out.saves = part(card.retrieve, HAND), part(card.prepare, HAND), part(card.saves, 5)
    out.load, out.destroyed_when_saved = 0.0 if card.load == ANY else part(card.load, HAND), card.destroyed_when_saved
    if card.prepare_with != NOBODY:
        payments = zones.with_face(p, owned(p) & ~(1 << slot), card.prepare_with)
        out.payment_in_hand, out.payments_owned = payments & p.hand != 0, of(count(payments), 2)
    short = 0
    for k in range(mission.term_count):
        short += max(goals.missing(mission, p, k), 0) if has(p.sorts[IN_TERM + k], slot) else 0
    out.term_missing = of(short, 2)
    for k in range(card.ability_count):
        describe_ability(card.abilities[(first + k) % card.ability_count], f.abilities[k])


@rule
def describe_ability(ability: Ability, out: AbilityFacts) -> None:
    out.effect[_EFFECT_PLACES[ability.effect]] = out.when[ability.when] = out.cost[ability.cost + 0] = 1.0
    out.needs_leg, out.needs_no_enemies = ability.needs == Needs.LEG, ability.needs == Needs.NO_ENEMIES
    out.per_person, out.amount = ability.per_person, of(ability.amount, 2)
