"""What the moves that both games have are and do, in terms that hold for any card and any mission."""

from moondeck.authoring import PASS, copy, count, handles, has, lowest, one_of, part, rule
from ..content import tables
from ..content.tables import ACTING, BANNED, INSTANT, MEDICAL, VEHICLE, WEAPON, Cost, Measure, Mission, Tables, When
from ..rules import abilities, flow, questions, wounds
from ..rules.actions import ARM, BOTTOM, COUNT_SAVED, EXPLORE, LEG, PLAY, PREPARE, RETRIEVE, TAKE_TOP, TOP, USE
from ..rules.goals import cards_in_terms, still_needs, wanted_cards
from ..rules.hooks import hooks
from ..rules.preparing import affords, full_price, reacting_to, retrieve_price
from ..rules.state import Seat, State
from ..rules.tasks import CardQuestion, EnemyQuestion, WordQuestion, is_common_card_question, top
from ..rules.zones import ammo_under, card_at, is_a, weapon_room, with_face
from .estimates import Outcome, fights, is_sole_candidate, lacking, outcome_of, preventable, survivable, wounds_to_come
from .fields import CommonFeatures, Verb, as_tuple

_CARD_VERBS = {
    **dict.fromkeys((CardQuestion.RETRIEVE, CardQuestion.RECOVER), Verb.TAKE),
    **dict.fromkeys((CardQuestion.PICK_EXPLORED, CardQuestion.PICK_WEAPON), Verb.TAKE),
    **dict.fromkeys((CardQuestion.DESTROY_WEAPON, CardQuestion.DESTROY_DISCARD), Verb.DESTROY),
    CardQuestion.SAVE: Verb.SAVE,
    CardQuestion.PREPARE: Verb.PREPARE_FREE,
    CardQuestion.LOAD: Verb.LOAD,
    CardQuestion.BECOME_AMMO: Verb.AMMO_UNDER,
    CardQuestion.PAY: Verb.PAY,
    CardQuestion.SPEND_AMMO: Verb.SPEND_AMMO,
    CardQuestion.GUARD: Verb.GUARD,
}
_VERB_BY_QUESTION = as_tuple(handles(CardQuestion)(_CARD_VERBS))
_PLACE_VERBS = {ARM: Verb.ARM, LEG: Verb.LEG, TOP: Verb.TOP, BOTTOM: Verb.BOTTOM}
_VERB_BY_WORD = as_tuple(_PLACE_VERBS | {COUNT_SAVED: Verb.COUNT_AS_SAVED, TAKE_TOP: Verb.TAKE_TOP_CARD})
leaves_card_in_play = one_of(Cost.NONE, Cost.CARD, Cost.AMMO)


@rule
def set_verb(f: CommonFeatures, verb: int) -> None:
    f.verb[verb] = 1.0


@rule
def describe_exploring(mission: Mission, p: Seat, f: CommonFeatures) -> None:
    set_verb(f, Verb.EXPLORE)
    describe_gain(mission, p, WordQuestion.EXPLORE, 1, f)


@rule
def describe_card_action(s: State, t: Tables, p: Seat, block: int, slot: int, f: CommonFeatures) -> None:
    card, paid = card_at(t, p, slot), 1
    if block == PLAY and is_a(p, slot, INSTANT):
        set_verb(f, Verb.PLAY_INSTANT)
        describe_effect(s, t, p, slot, card.abilities[0], f)
    elif block == PLAY:
        set_verb(f, Verb.PUT_IN_PLAY)
    elif block == RETRIEVE:
        f.verb[Verb.RETRIEVE.value], paid = 1.0, retrieve_price(s, t, p, slot)
    elif block == PREPARE:
        f.verb[Verb.PREPARE.value], paid = 1.0, full_price(t, p, slot)
        describe_preparing(s, t, p, slot, f)
    else:
        ability = card.abilities[block - USE]
        f.verb[Verb.USE.value], paid = 1.0, int(ability.cost == Cost.CARD or ability.effect == CardQuestion.LOAD)
        describe_effect(s, t, p, slot, ability, f)
    spend(p, paid, f)
    describe_card(s, t, p, slot, 0 if block == PREPARE else paid, f)
    if block >= USE:
        copy(f.traits, t.profiles[p.faces[slot]].traits_by_ability[block - USE])
        if leaves_card_in_play(card.abilities[block - USE].cost):
            f.goal.setback = 0.0


@rule
def describe_common_answer(s: State, t: Tables, p: Seat, action: int, f: CommonFeatures) -> None:
    """Passing, or the answer to a common question that asks for a card or a word."""
    task, mission = top(s), t.missions[s.mission]
    if action == PASS:
        set_verb(f, Verb.STOP)
        if task.kind == CardQuestion.GUARD:
            f.harm.fatal = not wounds.wound_spaces(t, p) & ~p.wounds
            f.harm.costs_weapon = not has(p.wounds, ARM) and weapon_room(p) == 0
        return
    chosen = questions.answer_in(s, t, p, task.kind, task.card, action)
    if is_common_card_question(task.kind):
        set_verb(f, _VERB_BY_QUESTION[task.kind])
        from_hand = task.kind == CardQuestion.PAY or task.kind == CardQuestion.LOAD
        describe_card(s, t, p, chosen, int(from_hand), f)
        spend(p, int(from_hand), f)
        if task.kind == CardQuestion.PREPARE:
            describe_preparing(s, t, p, chosen, f)
        elif task.kind == CardQuestion.SAVE:
            describe_gain(mission, p, CardQuestion.SAVE, card_at(t, p, chosen).saves, f)
    elif chosen == EXPLORE:
        describe_exploring(mission, p, f)
    else:
        set_verb(f, _VERB_BY_WORD[chosen])
        f.harm.costs_weapon = task.kind == WordQuestion.WOUND and chosen == ARM and weapon_room(p) == 0
        if task.kind == WordQuestion.REWARD:
            like = CardQuestion.SAVE.value if chosen == COUNT_SAVED else WordQuestion.EXPLORE.value
            describe_gain(mission, p, like, 1, f)


@rule
def spend(p: Seat, cards: int, f: CommonFeatures) -> None:
    left = count(p.hand) - cards
    f.cost.paid, f.cost.left, f.cost.empties_hand = part(cards, 3), part(left, 5), left == 0


@hooks.optional
def describe_card(s: State, t: Tables, p: Seat, slot: int, paid: int, f: CommonFeatures) -> None:
    """What features say of a card. `paid` is how many will have left the hand before it could be prepared."""
    mission, face = t.missions[s.mission], p.faces[slot]
    copy(f.traits, t.profiles[face].traits)
    wanted = has(_named_by_goal(p), slot) and has(wanted_cards(mission, p), slot)
    f.card.playable = has(p.hand, slot) and flow.may_play(s, t, p, slot)
    if not has(p.prepared, slot) and not is_a(p, slot, INSTANT):
        f.card.affordable = affords(t, p, slot, p.hand) and count(p.hand) - paid >= full_price(t, p, slot)
        blocked = is_a(p, slot, VEHICLE) and p.prepared & p.sorts[VEHICLE] != 0
        f.card.over_limit = blocked or (is_a(p, slot, WEAPON) and weapon_room(p) <= 0)
        f.card.sets_off_skill = reacting_to(p, slot) != 0
    f.card.banned, f.card.has_twin = is_a(p, slot, BANNED), with_face(p, p.hand & ~(1 << slot), face) != 0
    others = p.unprepared
    while others:
        if card_at(t, p, lowest(others)).prepare_with == face:
            f.card.prepares_another = 1.0
            f.card.prepares_wanted = max(f.card.prepares_wanted, has(wanted_cards(mission, p), lowest(others)))
        others &= others - 1
    f.card.ammo = part(count(ammo_under(p, slot)), 4)
    f.goal.wants_card = wanted or serves_goal(mission, t, p, slot)
    f.goal.sole_candidate = wanted and is_sole_candidate(mission, p, slot)
    f.goal.setback = has(p.prepared, slot) and has(cards_in_terms(mission, p, Measure.PREPARED, 0), slot)


@rule
def _named_by_goal(p: Seat) -> int:
    """The cards that count for any term. Few do, and that is quicker to find than whether a term is met."""
    cards = 0
    for k in range(tables.TERMS):
        cards |= p.sorts[tables.IN_TERM + k]
    return cards


@rule
def serves_goal(mission: Mission, t: Tables, p: Seat, slot: int) -> bool:
    """Its use would count toward a condition that is not met."""
    card = card_at(t, p, slot)
    serves = card.saves > 0 and still_needs(mission, p, Measure.SAVED) > 0
    for k in range(card.ability_count):
        effect = card.abilities[k].effect
        serves |= lacking(mission, p, effect) > 0
        serves |= effect == CardQuestion.RECOVER and lacking(mission, p, EnemyQuestion.CURE) > 0
        medical = effect == CardQuestion.RECOVER or is_a(p, slot, MEDICAL)
        serves |= medical and still_needs(mission, p, Measure.MEDICAL_USES) > 0
    return serves


@rule
def describe_gain(mission: Mission, p: Seat, effect: int, amount: int, f: CommonFeatures) -> None:
    short = lacking(mission, p, effect)
    f.goal.advances = short > 0 or (effect == WordQuestion.EXPLORE and p.area.members & wanted_cards(mission, p) != 0)
    f.goal.completes = 0 < short <= amount


@hooks.optional
def describe_effect(s: State, t: Tables, p: Seat, slot: int, ability: tables.Ability, f: CommonFeatures) -> None:
    """What features say of an ability that a move would set off."""
    mission, effect, amount = t.missions[s.mission], ability.effect, abilities.strength(t, p, slot, ability)
    if fights(s, effect):
        describe_outcome(p, outcome_of(p, effect, amount), f)
    elif effect == CardQuestion.SAVE or effect == CardQuestion.PREPARE:
        cards, found = questions.cards_for(s, t, p, effect, slot), 0
        while cards:
            found += card_at(t, p, lowest(cards)).saves if effect == CardQuestion.SAVE else 1
            cards &= cards - 1
        amount = min(found, mission.saves_at_once) if effect == CardQuestion.SAVE else found
        f.effect.cards = part(amount, 3)
    elif effect == WordQuestion.HEAL:
        amount = min(amount, count(p.wounds))
    f.effect.amount = part(amount, 6)
    describe_gain(mission, p, effect, amount, f)
    if is_a(p, slot, MEDICAL) and still_needs(mission, p, Measure.MEDICAL_USES):
        f.goal.advances, f.goal.completes = 1.0, still_needs(mission, p, Measure.MEDICAL_USES) == 1


@rule
def describe_preparing(s: State, t: Tables, p: Seat, slot: int, f: CommonFeatures) -> None:
    card, mission = card_at(t, p, slot), t.missions[s.mission]
    if has(p.sorts[ACTING + When.PREPARED], slot):
        for k in range(card.ability_count):
            if card.abilities[k].when == When.PREPARED:
                describe_effect(s, t, p, slot, card.abilities[k], f)
    if has(cards_in_terms(mission, p, Measure.PREPARED, 1), slot):
        f.goal.advances, f.goal.completes = 1.0, not has(cards_in_terms(mission, p, Measure.PREPARED, 2), slot)


@rule
def describe_harm(t: Tables, p: Seat, f: CommonFeatures) -> None:
    f.harm.preventable, f.harm.fatal = preventable(t, p) > 0, survivable(t, p) == 0
    f.harm.costs_weapon = count(p.wounds) == 1 and not has(p.wounds, ARM) and weapon_room(p) == 0


@rule
def describe_outcome(owner: Seat, outcome: Outcome, f: CommonFeatures) -> None:
    f.effect.stopped, f.effect.stops_all = part(outcome.stopped, 3), 0 < wounds_to_come(owner) <= outcome.stopped
    f.effect.killed, f.effect.spare = part(outcome.killed, 6), part(outcome.spare, 4)
