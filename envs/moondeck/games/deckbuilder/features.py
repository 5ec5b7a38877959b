"""What each legal move is and does, in terms that hold for any card and any mission."""

from moondeck.authoring import PASS, Array, Moves, count, has, lowest, part, rule
from moondeck.games.deckbuilder.abilities import affords, full_price, reacting_to, retrieve_price, strength
from moondeck.games.deckbuilder.asking import answer_in, cards_for
from moondeck.games.deckbuilder.enemies import health
from moondeck.games.deckbuilder.fields import VERBS, MoveFeatures
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.goals import cards_in_terms, goal_is_met, still_needs, wanted_cards
from moondeck.games.deckbuilder.hooks import hooks
from moondeck.games.deckbuilder.numbering import verb_of
from moondeck.games.deckbuilder.outlook import blow, preventable, survivable, waiting
from moondeck.games.deckbuilder.rules import card_in, may_play
from moondeck.games.deckbuilder.state import (
    ARM,
    ATTACK,
    BY_FACE,
    COUNT_SAVED,
    EXPLORE,
    PLAY,
    PREPARE,
    RETRIEVE,
    SUPPRESS,
    USE,
    Enemy,
    Seat,
    State,
)
from moondeck.games.deckbuilder.tables import (
    ACTING,
    ASKS_CARD,
    ASKS_WORD,
    BANNED,
    IN_TERM,
    LEVELS,
    MANEUVER,
    MEDICAL,
    TRAITS,
    VEHICLE,
    WEAPON,
    Ability,
    Cost,
    Measure,
    Mission,
    Tables,
    Task,
    When,
)
from moondeck.games.deckbuilder.wounds import wound_spaces
from moondeck.games.deckbuilder.zones import ammo_under, card_at, is_a, weapon_room, with_face

ENDS, EXPLORES, SUPPRESSES, ATTACKS, MANEUVERS, DEPLOYS, RETRIEVES, PREPARES, USES, STOPS, TARGETS = range(11)
FIRST_WORD = VERBS.index("arm")
_VERB_FOR = {
    Task.SAVE: "save",
    Task.PREPARE: "prepare free",
    Task.LOAD: "load",
    Task.BECOME_AMMO: "ammo under",
    Task.PAY: "pay",
    Task.SPEND_AMMO: "spend ammo",
    Task.GUARD: "guard",
    Task.DESTROY_WEAPON: "destroy",
    Task.DESTROY_DISCARD: "destroy",
}
CARD_VERBS = tuple(VERBS.index(_VERB_FOR.get(Task(task), "take")) for task in range(ASKS_CARD, ASKS_WORD))


@rule
def features(s: State, t: Tables, moves: Moves, rows: Array[MoveFeatures]) -> None:
    p = s.seats[s.core.player]
    for k in range(moves.count):
        spend(p, 0, rows[k])
        if s.depth:
            describe_answer(s, t, p, moves.actions[k], rows[k])
        else:
            describe_action(s, t, p, moves.actions[k], rows[k])


@hooks.optional
def describe_action(s: State, t: Tables, p: Seat, action: int, f: MoveFeatures) -> None:
    if action == PASS:
        f.verb[ENDS] = 1.0
        f.goal[5] = goal_is_met(s, t, p)
        spend(p, count(p.hand), f)
    elif action == EXPLORE:
        f.verb[EXPLORES] = 1.0
        describe_gain(t.missions[s.mission], p, Task.EXPLORE, 1, f)
        spend(p, 1, f)
    elif action < ATTACK:
        f.verb[SUPPRESSES] = f.enemy[action - SUPPRESS] = 1.0
        f.effect[3], f.effect[4] = (action - SUPPRESS + 1) / 6, part(p.suppression - (action - SUPPRESS + 1), 4)
    elif action < BY_FACE:
        f.verb[ATTACKS] = 1.0
        describe_enemy(p.enemies[action - ATTACK], Task.LETHAL, 1, f)
        describe_harm(t, p, f)
    else:
        describe_card_action(s, t, p, verb_of(t, action), card_in(t, p, action), f)


@rule
def describe_card_action(s: State, t: Tables, p: Seat, block: int, slot: int, f: MoveFeatures) -> None:
    card, paid = card_at(t, p, slot), 1
    if block == PLAY and is_a(p, slot, MANEUVER):
        f.verb[MANEUVERS] = 1.0
        describe_effect(s, t, p, slot, card.abilities[0], f)
    elif block == PLAY:
        f.verb[DEPLOYS] = 1.0
    elif block == RETRIEVE:
        f.verb[RETRIEVES], paid = 1.0, retrieve_price(s, t, p, slot)
    elif block == PREPARE:
        f.verb[PREPARES], paid = 1.0, full_price(t, p, slot)
        describe_preparing(s, t, p, slot, f)
    else:
        ability = card.abilities[block - USE]
        f.verb[USES], paid = 1.0, int(ability.cost == Cost.CARD or ability.effect == Task.LOAD)
        describe_effect(s, t, p, slot, ability, f)
    spend(p, paid, f)
    describe_card(s, t, p, slot, 0 if block == PREPARE else paid, f)
    if block >= USE:
        copy(t.profiles[p.faces[slot]].traits_by_ability[block - USE], f.traits)
        cost = card.abilities[block - USE].cost
        if cost == Cost.NONE or cost == Cost.CARD or cost == Cost.AMMO:
            f.goal[2] = 0.0


@hooks.optional
def describe_answer(s: State, t: Tables, p: Seat, action: int, f: MoveFeatures) -> None:
    frame, mission = top(s), t.missions[s.mission]
    if action == PASS:
        f.verb[STOPS] = 1.0
        if frame.task == Task.GUARD:
            f.harm[1], f.harm[2] = not wound_spaces(t, p) & ~p.wounds, not has(p.wounds, ARM) and weapon_room(p) == 0
        return
    chosen = answer_in(s, t, p, frame.task, frame.card, action)
    if frame.task < ASKS_CARD:
        f.verb[TARGETS] = 1.0
        describe_enemy(s.seats[frame.on].enemies[chosen], frame.task, frame.left, f)
    elif frame.task < ASKS_WORD:
        f.verb[CARD_VERBS[frame.task - ASKS_CARD]] = 1.0
        from_hand = frame.task == Task.PAY or frame.task == Task.LOAD
        describe_card(s, t, p, chosen, int(from_hand), f)
        spend(p, int(from_hand), f)
        if frame.task == Task.PREPARE:
            describe_preparing(s, t, p, chosen, f)
        elif frame.task == Task.SAVE:
            describe_gain(mission, p, Task.SAVE, card_at(t, p, chosen).saves, f)
    elif chosen == EXPLORE:
        f.verb[EXPLORES] = 1.0
        describe_gain(mission, p, Task.EXPLORE, 1, f)
    else:
        f.verb[FIRST_WORD + chosen - ARM] = 1.0
        f.harm[2] = frame.task == Task.WOUND and chosen == ARM and weapon_room(p) == 0
        if frame.task == Task.REWARD:
            describe_gain(mission, p, Task.SAVE if chosen == COUNT_SAVED else Task.EXPLORE, 1, f)


@rule
def spend(p: Seat, cards: int, f: MoveFeatures) -> None:
    left = count(p.hand) - cards
    f.cost[0], f.cost[1], f.cost[2] = part(cards, 3), part(left, 5), left == 0


@rule
def copy(traits: Array[float], out: Array[float]) -> None:
    for k in range(TRAITS):
        out[k] = traits[k]


@hooks.optional
def describe_card(s: State, t: Tables, p: Seat, slot: int, paid: int, f: MoveFeatures) -> None:
    """`paid` is how many cards will have left the hand before this one could be prepared."""
    mission, face = t.missions[s.mission], p.faces[slot]
    copy(t.profiles[face].traits, f.traits)
    wanted, in_hand = wanted_cards(mission, p), has(p.hand, slot)
    f.card[0] = in_hand and may_play(s, t, p, slot)
    if not has(p.prepared, slot) and not is_a(p, slot, MANEUVER):
        f.card[1] = affords(t, p, slot, p.hand) and count(p.hand) - paid >= full_price(t, p, slot)
        blocked = is_a(p, slot, VEHICLE) and p.prepared & p.sorts[VEHICLE] != 0
        f.card[7] = blocked or (is_a(p, slot, WEAPON) and weapon_room(p) <= 0)
        f.card[8] = reacting_to(p, slot) != 0
    f.card[2], f.card[3] = is_a(p, slot, BANNED), with_face(p, p.hand & ~(1 << slot), face) != 0
    others = p.unprepared
    while others:
        if card_at(t, p, lowest(others)).prepare_with == face:
            f.card[4] = 1.0
            f.card[5] = max(f.card[5], has(wanted, lowest(others)))
        others &= others - 1
    f.card[6] = part(count(ammo_under(p, slot)), 4)
    f.goal[0] = has(wanted, slot) or serves_goal(mission, t, p, slot)
    f.goal[1] = has(wanted, slot) and is_sole_candidate(mission, p, slot)
    f.goal[2] = has(p.prepared & cards_in_terms(mission, p, Measure.PREPARED, 0), slot)


@rule
def is_sole_candidate(mission: Mission, p: Seat, slot: int) -> bool:
    sole = False
    for k in range(mission.term_count):
        sole |= p.sorts[IN_TERM + k] == 1 << slot
    return sole


@rule
def serves_goal(mission: Mission, t: Tables, p: Seat, slot: int) -> bool:
    """Its use would count toward a condition that is not met."""
    card = card_at(t, p, slot)
    serves = card.saves > 0 and still_needs(mission, p, Measure.SAVED) > 0
    for k in range(card.ability_count):
        effect = card.abilities[k].effect
        serves |= lacking(mission, p, effect) > 0
        serves |= effect == Task.RECOVER and lacking(mission, p, Task.CURE) > 0
        medical = effect == Task.RECOVER or is_a(p, slot, MEDICAL)
        serves |= medical and still_needs(mission, p, Measure.MEDICAL_USES) > 0
    return serves


@hooks.optional
def lacking(mission: Mission, p: Seat, effect: int) -> int:
    """How much the goal still asks of what this effect does."""
    if effect == Task.SAVE:
        return still_needs(mission, p, Measure.SAVED) + still_needs(mission, p, Measure.RESCUED)
    if effect == Task.EXPLORE:
        return p.area.size * still_needs(mission, p, Measure.EXPLORED)
    if effect == Task.CURE:
        return still_needs(mission, p, Measure.CURED)
    if effect == Task.LETHAL or effect == Task.KILL_ENEMY or effect == Task.RAM or effect == Task.KILL_ALL:
        return still_needs(mission, p, Measure.KILLED)
    return 0


@rule
def describe_gain(mission: Mission, p: Seat, effect: int, amount: int, f: MoveFeatures) -> None:
    short = lacking(mission, p, effect)
    f.goal[3] = short > 0 or (effect == Task.EXPLORE and p.area.members & wanted_cards(mission, p) != 0)
    f.goal[4] = 0 < short <= amount


@hooks.optional
def describe_effect(s: State, t: Tables, p: Seat, slot: int, ability: Ability, f: MoveFeatures) -> None:
    mission, effect, amount = t.missions[s.mission], ability.effect, strength(t, p, slot, ability)
    if effect < ASKS_CARD or effect == Task.KILL_ALL:
        outcome = blow(p, effect, amount)
        f.effect[1], f.effect[2] = part(outcome.stopped, 3), 0 < waiting(p) <= outcome.stopped
        f.effect[3], f.effect[4] = part(outcome.levels_killed, 6), part(outcome.spare, 4)
    elif effect == Task.SAVE or effect == Task.PREPARE:
        cards, found = cards_for(s, t, p, effect, slot), 0
        while cards:
            found += card_at(t, p, lowest(cards)).saves if effect == Task.SAVE else 1
            cards &= cards - 1
        amount = min(found, mission.saves_at_once) if effect == Task.SAVE else found
        f.effect[5] = part(amount, 3)
    elif effect == Task.HEAL:
        amount = min(amount, count(p.wounds))
    f.effect[0] = part(amount, 6)
    describe_gain(mission, p, effect, amount, f)
    if is_a(p, slot, MEDICAL) and still_needs(mission, p, Measure.MEDICAL_USES):
        f.goal[3], f.goal[4] = 1.0, still_needs(mission, p, Measure.MEDICAL_USES) == 1


@rule
def describe_preparing(s: State, t: Tables, p: Seat, slot: int, f: MoveFeatures) -> None:
    card, mission = card_at(t, p, slot), t.missions[s.mission]
    if has(p.sorts[ACTING + When.PREPARED], slot):
        for k in range(card.ability_count):
            if card.abilities[k].when == When.PREPARED:
                describe_effect(s, t, p, slot, card.abilities[k], f)
    if has(cards_in_terms(mission, p, Measure.PREPARED, 1), slot):
        f.goal[3], f.goal[4] = 1.0, not has(cards_in_terms(mission, p, Measure.PREPARED, 2), slot)


@rule
def describe_enemy(enemy: Enemy, task: int, points: int, f: MoveFeatures) -> None:
    f.enemy[min(enemy.size, LEVELS) - 1] = 1.0
    f.enemy[4], f.enemy[5], f.enemy[6] = part(health(enemy), 4), enemy.bashing > 0, enemy.held
    if task == Task.LETHAL or task == Task.BASHING:
        kills = task == Task.LETHAL and enemy.lethal + 1 >= enemy.size
        f.enemy[7], f.enemy[8], f.enemy[9] = kills, not kills and health(enemy) == 1, health(enemy) <= points
    else:
        f.enemy[7], f.enemy[8], f.enemy[9] = task != Task.DISCARD_ENEMY, task == Task.DISCARD_ENEMY, 1.0


@rule
def describe_harm(t: Tables, p: Seat, f: MoveFeatures) -> None:
    f.harm[0], f.harm[1] = preventable(t, p) > 0, survivable(t, p) == 0
    f.harm[2] = count(p.wounds) == 1 and not has(p.wounds, ARM) and weapon_room(p) == 0
