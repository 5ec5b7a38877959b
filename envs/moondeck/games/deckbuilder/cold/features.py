"""What the shared features leave unsaid of a move: the expansion's verbs, its zombies, and help for others."""

from moondeck.authoring import PASS, count, default_of, has, lowest, part, rule
from moondeck.games.deckbuilder import features as shared
from moondeck.games.deckbuilder.abilities import strength
from moondeck.games.deckbuilder.cold.asking import answer_in, face_asked
from moondeck.games.deckbuilder.cold.campaign import carriable
from moondeck.games.deckbuilder.cold.fields import VERBS, MoveFeatures
from moondeck.games.deckbuilder.cold.goals import all_goals_are_met
from moondeck.games.deckbuilder.cold.helping import helps, in_discard, only_asks_consent, reach
from moondeck.games.deckbuilder.cold.missions import asks_for, savable
from moondeck.games.deckbuilder.cold.outlook import outcome_on, waiting, wanted_later
from moondeck.games.deckbuilder.cold.state import (
    COMPANION,
    DISCARD,
    ENDURE,
    GIVE,
    LEAVE,
    RAID,
    SCOUT_JOINT,
    TRAVEL,
    ColdSeat,
    ColdState,
)
from moondeck.games.deckbuilder.cold.tables import (
    AMBUSH,
    CARD_FACES,
    CARRIES,
    MAX_FIGURES,
    MORE_TRAITS,
    RELENTLESS,
    SAVAGE,
    UNKILLABLE,
    UNREVEALED,
    ColdMission,
    ColdTables,
)
from moondeck.games.deckbuilder.cold.turn import passing_ends_turn
from moondeck.games.deckbuilder.features import (
    ENDS,
    STOPS,
    TARGETS,
    USES,
    copy,
    describe_card,
    describe_enemy,
    describe_gain,
    describe_harm,
    spend,
)
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.goals import still_needs
from moondeck.games.deckbuilder.outlook import survivable
from moondeck.games.deckbuilder.state import ATTACK, BY_FACE, TARGET, Frame
from moondeck.games.deckbuilder.tables import ASKS_CARD, ASKS_WORD, IN_TERM, VEHICLE, Ability, Measure, Task

WOUNDS_COMPANION, PAYS_OFF, CHOOSES_PLAYER, RECRUITS, TRAVELS = map(
    VERBS.index, ("companion", "pay off", "choose a player", "recruit", "travel")
)
_VERB_FOR = {
    "take": (Task.RECALL, Task.FETCH),
    "exchange or give up": (Task.EXCHANGE, Task.GIVE_UP),
    "lose": (Task.LOSE, Task.SCATTER, Task.COLD, Task.BLIZZARD),
    "raid": (Task.RAID,),
    "carry or take back": (Task.CARRY, Task.TAKE_BACK),
    "hit in the discard pile": (Task.KILL_DISCARDED, Task.REMOVE_DISCARDED),
    "rouse": (Task.ROUSE, Task.WAKE),
    "dismiss": (Task.DISMISS,),
}
_VERBS = {int(task): VERBS.index(verb) for verb, tasks in _VERB_FOR.items() for task in tasks}
CARD_VERBS = tuple(_VERBS[task] for task in range(Task.RECALL, ASKS_WORD))
usual_action, usual_answer = default_of(shared.describe_action), default_of(shared.describe_answer)
usual_card, usual_effect = default_of(shared.describe_card), default_of(shared.describe_effect)
usual_lacking = default_of(shared.lacking)


@rule
def lacking(mission: ColdMission, p: ColdSeat, effect: int) -> int:
    if effect == Task.SAVE and asks_for(mission, Measure.STASHED):
        return still_needs(mission, p, Measure.STASHED)
    if effect == Task.BASHING or effect == Task.DISCARD_ENEMY:
        return still_needs(mission, p, Measure.PROGRESS)
    if effect == Task.KILL_DISCARDED:
        return still_needs(mission, p, Measure.KILLED)
    return usual_lacking(mission, p, Task.EXPLORE.value if effect == Task.TAKE_TOP else effect)


@rule
def describe_action(s: ColdState, t: ColdTables, p: ColdSeat, action: int, f: MoveFeatures) -> None:
    if action == PASS:
        ends = passing_ends_turn(s, t)
        f.verb[ENDS], f.goal[5] = 1.0, ends and all_goals_are_met(s, t)
        spend(p, count(p.hand) if ends else 0, f)
    elif action == SCOUT_JOINT or action == DISCARD or action == GIVE:
        f.verb[WOUNDS_COMPANION + action - COMPANION] = 1.0
        f.goal[3] = f.help[0] = action == GIVE
        spend(p, action != GIVE, f)
    elif TARGET <= action < BY_FACE:
        zombie = p.enemies[action - TARGET]
        f.verb[PAYS_OFF] = 1.0
        describe_enemy(zombie, Task.KILL_ENEMY, 1, f)
        describe_zombie(t, p.faces[zombie.slot], f)
        spend(p, t.texts[p.faces[zombie.slot]].bribe, f)
    elif action >= TRAVEL:
        f.verb[TRAVELS + action - TRAVEL] = 1.0
        describe_errand(s, t, p, action, f)
    else:
        usual_action(s, t, p, action, f)
        if ATTACK <= action < TARGET:
            describe_zombie(t, p.faces[p.enemies[action - ATTACK].slot], f)


@rule
def describe_errand(s: ColdState, t: ColdTables, p: ColdSeat, action: int, f: MoveFeatures) -> None:
    if action == ENDURE:
        describe_harm(t, p, f)
        return
    if action != RAID:
        describe_card(s, t, p, lowest(p.prepared & p.sorts[VEHICLE]), 0, f)
    short = still_needs(t.missions[s.mission], p, Measure.RAIDED if action == RAID else Measure.TRAVELS)
    f.goal[3], f.goal[4] = short > 0 or action == LEAVE, short == 1 or action == LEAVE


@rule
def describe_answer(s: ColdState, t: ColdTables, p: ColdSeat, action: int, f: MoveFeatures) -> None:
    frame = top(s)
    f.help[0] = frame.on != p.number and action != PASS
    if action == PASS and frame.task == Task.COLD:
        f.verb[STOPS] = 1.0
        describe_harm(t, p, f)
    elif action == COMPANION or action == SCOUT_JOINT:
        f.verb[WOUNDS_COMPANION + action - COMPANION] = 1.0
    elif action == PASS or Task.HEAL <= frame.task < Task.WHOM or ASKS_CARD <= frame.task < Task.RECALL:
        usual_answer(s, t, p, action, f)
    else:
        describe_choice(s, t, p, frame, answer_in(s, t, p, frame.task, frame.card, action), f)


@rule
def describe_choice(s: ColdState, t: ColdTables, p: ColdSeat, frame: Frame, chosen: int, f: MoveFeatures) -> None:
    task, owner = frame.task, s.seats[frame.on]
    if task < ASKS_CARD:
        zombie = owner.enemies[chosen]
        f.verb[TARGETS] = 1.0
        describe_enemy(zombie, Task.LETHAL.value if task == Task.REMOVE else task, frame.left, f)
        describe_zombie(t, owner.faces[zombie.slot], f)
        if task == Task.DELAY or task == Task.REVEAL:
            f.enemy[7] = 0.0
    elif only_asks_consent(s):
        f.verb[USES], f.effect[0] = 1.0, part(s.frames[s.depth - 2].left, 6)
        describe_card(s, t, p, frame.card, 0, f)
    elif task == Task.WHOM:
        effect = s.frames[s.depth - 2]
        f.verb[CHOOSES_PLAYER], f.help[0] = 1.0, chosen != p.number
        describe_outcome(s, t, s.seats[chosen], effect.task, effect.left, f)
        describe_help(s, t, s.seats[chosen], effect.task, effect.left, f)
    elif task == Task.RECRUIT:
        character = t.characters[chosen]
        f.verb[RECRUITS] = 1.0
        describe_face(s, t, character.faces[lowest(character.in_play)], f)
    else:
        f.verb[CARD_VERBS[task - Task.RECALL]] = 1.0
        face = face_asked(s, t, p, task, chosen)
        if face >= CARD_FACES:
            left = t.cards[face].size - owner.fallen[chosen]
            describe_zombie(t, face, f)
            f.enemy[4], f.enemy[7] = part(left, 4), in_discard(task) and left == 1
            f.enemy[9] = left <= frame.left if in_discard(task) else left >= frame.least
        elif task == Task.TAKE_BACK:
            describe_face(s, t, face, f)
            f.goal[0] = t.missions[s.mission].sorts[face] >> IN_TERM != 0
        else:
            describe_card(s, t, p, chosen, 0, f)


@rule
def describe_zombie(t: ColdTables, face: int, f: MoveFeatures) -> None:
    text = t.texts[face]
    f.zombie[0], f.zombie[1], f.zombie[7] = t.cards[face].level / 4, t.cards[face].size / MAX_FIGURES, text.delayed
    for k, keyword in enumerate((AMBUSH, UNKILLABLE, RELENTLESS, SAVAGE, UNREVEALED)):
        f.zombie[2 + k] = text.keywords & keyword != 0


@rule
def describe_face(s: ColdState, t: ColdTables, face: int, f: MoveFeatures) -> None:
    copy(t.profiles[face].traits, f.traits)
    for k in range(MORE_TRAITS):
        f.more_traits[k] = t.profiles[face].more_traits[k]
    f.origin[0], f.origin[4] = t.stock[face] > 0, wanted_later(s, t, face)


@rule
def describe_own_card(s: ColdState, t: ColdTables, p: ColdSeat, slot: int, paid: int, f: MoveFeatures) -> None:
    usual_card(s, t, p, slot, paid, f)
    describe_face(s, t, p.faces[slot], f)
    f.origin[1], f.origin[2] = has(p.joint, slot), has(p.starting_deck | p.starting_play, slot)
    for k in range(CARRIES if s.stage + 1 < s.route.length else 0):
        carry = t.missions[s.mission].carries[k]
        if carry.count and carriable(t, p, carry, 1 << slot):
            f.origin[3] = 1.0


@rule
def describe_effect(s: ColdState, t: ColdTables, p: ColdSeat, slot: int, ability: Ability, f: MoveFeatures) -> None:
    mission, effect, amount = t.missions[s.mission], ability.effect, strength(t, p, slot, ability)
    usual_effect(s, t, p, slot, ability, f)
    if in_discard(effect):
        describe_outcome(s, t, p, effect, amount, f)
    elif effect == Task.SAVE and asks_for(mission, Measure.STASHED):
        amount = min(amount, count(savable(s, t, p)))
        f.effect[0], f.effect[5] = part(amount, 6), part(amount, 3)
        describe_gain(mission, p, effect, amount, f)
    others = reach(s, t, p.number, ability) & ~(1 << p.number) if t.limits.players > 1 and helps(effect) else 0
    while others:
        f.help[1] = 1.0
        describe_help(s, t, s.seats[lowest(others)], effect, amount, f)
        others &= others - 1


@rule
def describe_outcome(s: ColdState, t: ColdTables, owner: ColdSeat, effect: int, amount: int, f: MoveFeatures) -> None:
    outcome = outcome_on(t, s.core.player, owner, effect, amount)
    f.effect[1], f.effect[2] = part(outcome.stopped, 3), 0 < waiting(owner) <= outcome.stopped
    f.effect[3], f.effect[4] = part(outcome.levels_killed, 6), part(outcome.spare, 4)


@rule
def describe_help(s: ColdState, t: ColdTables, owner: ColdSeat, effect: int, amount: int, f: MoveFeatures) -> None:
    """The most that it could do for any of the players that this is called for."""
    outcome = outcome_on(t, s.core.player, owner, effect, amount)
    healed = min(amount, count(owner.wounds)) if effect == Task.HEAL else 0
    f.help[2], f.help[4] = max(f.help[2], part(outcome.stopped, 3)), max(f.help[4], part(outcome.levels_killed, 6))
    f.help[3] = max(f.help[3], 0 < waiting(owner) - survivable(t, owner) <= outcome.stopped + healed)
    f.help[5] = max(f.help[5], part(healed, 2))
