"""What the expansion's tasks may be answered with, and when its cards have an effect."""

from moondeck.authoring import default_of, has, lowest, rule
from moondeck.games.deckbuilder import abilities, asking
from moondeck.games.deckbuilder.abilities import ability_for, invite, standing
from moondeck.games.deckbuilder.asking import within_scope
from moondeck.games.deckbuilder.cold.campaign import recruits
from moondeck.games.deckbuilder.cold.copies import least_missed, second_block, second_choices
from moondeck.games.deckbuilder.cold.helping import helps, in_discard, open_on, reach
from moondeck.games.deckbuilder.cold.joint import exchangeable, to_take_back
from moondeck.games.deckbuilder.cold.missions import exposed_to_blizzard, raidable, warming
from moondeck.games.deckbuilder.cold.state import CHARACTER, COMPANION, SCOUT_JOINT, SEAT, ZOMBIE, ColdSeat, ColdState
from moondeck.games.deckbuilder.cold.tables import CARD_FACES, ColdTables
from moondeck.games.deckbuilder.cold.zombies import discarded_targets, is_ambushed
from moondeck.games.deckbuilder.enemies import attackers
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.numbering import block_of, card_action, face_in
from moondeck.games.deckbuilder.state import BOTH_WOUNDS, CHOOSE, COUNT_SAVED, LEG
from moondeck.games.deckbuilder.tables import ACTING, ASKS_CARD, ASKS_WORD, ENEMY, MANEUVER, Ability, Needs, Task, When
from moondeck.games.deckbuilder.zones import card_at, of_types, with_face

usual_preparable, usual_cards_for = default_of(asking.preparable), default_of(asking.cards_for)
usual_words_for, usual_answers = default_of(asking.words_for), default_of(asking.answers)
usual_action_of, usual_answer_in = default_of(asking.action_of), default_of(asking.answer_in)
usual_use = default_of(abilities.use)


@rule
def wound_spaces(t: ColdTables, p: ColdSeat) -> int:
    return BOTH_WOUNDS | 1 << COMPANION if standing(t, p, Task.WOUND_SPACE) else BOTH_WOUNDS


@rule
def preparable(s: ColdState, t: ColdTables, p: ColdSeat) -> int:
    return 0 if is_ambushed(s, t) else usual_preparable(s, t, p)


@rule
def has_effect(s: ColdState, t: ColdTables, p: ColdSeat, slot: int, ability: Ability) -> bool:
    effect = ability.effect
    if ability.needs == Needs.LEG and has(p.wounds, LEG):
        return False
    if helps(effect):
        return reach(s, t, p.number, ability) != 0
    if ability.needs == Needs.NO_ENEMIES and attackers(p):
        return False
    if effect == Task.DRAW:
        return p.deck.size > 0
    if effect == Task.TAKE_TOP or effect == Task.SEARCH:
        return p.area.size > 0
    return usual_answers(s, t, p, effect, slot) != 0


@rule
def use(s: ColdState, t: ColdTables, p: ColdSeat, slot: int, ability: Ability) -> None:
    """Skills react after the use. Loading is no use, and neither is what a card does on being prepared."""
    skills, reacting = p.prepared & p.sorts[ACTING + When.USING] & ~(1 << slot), 0
    while skills and ability.effect != Task.LOAD:
        if ability_for(card_at(t, p, lowest(skills)), When.USING).of & card_at(t, p, slot).types:
            reacting |= skills & -skills
        skills &= skills - 1
    invite(s, When.USING, reacting)
    usual_use(s, t, p, slot, ability)


@rule
def cards_for(s: ColdState, t: ColdTables, p: ColdSeat, task: int, card: int) -> int:
    if task < Task.RECALL:
        return usual_cards_for(s, t, p, task, card)
    if task == Task.RECALL:
        return within_scope(t, p, card, task, p.discard & ~p.sorts[MANEUVER])
    if task == Task.FETCH:
        return within_scope(t, p, card, Task.SEARCH, p.area.members)
    if task == Task.EXCHANGE:
        return exchangeable(p)
    if task == Task.LOSE:
        return of_types(t, p, p.prepared, t.texts[p.faces[card]].of)
    if task == Task.SCATTER:
        return p.explored
    if task == Task.WAKE:
        return discarded_targets(t, p, task)
    return cards_for_mission(s, t, p, task)


@rule
def cards_for_mission(s: ColdState, t: ColdTables, p: ColdSeat, task: int) -> int:
    if task == Task.RAID:
        return raidable(t.missions[s.mission], t, p)
    if task == Task.ROUSE:
        return p.legion
    if task == Task.COLD:
        return warming(t, p)
    if task == Task.BLIZZARD:
        return exposed_to_blizzard(p)
    if task == Task.CARRY:
        return top(s).cards & ~p.carried & ~p.sorts[ENEMY]
    return p.special & p.area.members if task == Task.GIVE_UP else top(s).cards


@rule
def words_for(s: ColdState, t: ColdTables, p: ColdSeat, task: int) -> int:
    """WHOM is answered with seats, and RECRUIT with characters."""
    if task == Task.WHOM:
        return top(s).cards
    if task == Task.RECRUIT:
        return recruits(s, t)
    if task == Task.REWARD and top(s).cards:  # it has given the one card that it may
        return 1 << COUNT_SAVED
    words = usual_words_for(s, t, p, task)
    return words | 1 << SCOUT_JOINT if task == Task.EXPLORE and s.joint_down else words


@rule
def answers(s: ColdState, t: ColdTables, p: ColdSeat, task: int, card: int) -> int:
    """For the frame on top."""
    if helps(task):
        return open_on(t, p.number, s.seats[top(s).on], task)
    if task == Task.TAKE_BACK:
        return to_take_back(t, p)
    return usual_answers(s, t, p, task, card) | second_choices(t, p, task)


@rule
def face_asked(s: ColdState, t: ColdTables, p: ColdSeat, task: int, slot: int) -> int:
    if task == Task.TAKE_BACK:
        return t.printed[slot]
    return s.seats[top(s).on].faces[slot] if in_discard(task) else p.faces[slot]


@rule
def action_of(s: ColdState, t: ColdTables, p: ColdSeat, task: int, answer: int) -> int:
    if task == Task.WHOM:
        return SEAT + (answer + t.limits.players - p.number) % t.limits.players
    if task == Task.RECRUIT:
        return CHARACTER + answer
    if not ASKS_CARD <= task < ASKS_WORD:
        return usual_action_of(s, t, p, task, answer)
    face = face_asked(s, t, p, task, answer)
    if has(second_choices(t, p, task), answer):
        return card_action(t, second_block(task), face)
    return card_action(t, CHOOSE, face) if face < CARD_FACES else ZOMBIE + face - CARD_FACES


@rule
def answer_in(s: ColdState, t: ColdTables, p: ColdSeat, task: int, card: int, action: int) -> int:
    if task == Task.WHOM:
        return (p.number + action - SEAT) % t.limits.players
    if task == Task.RECRUIT:
        return action - CHARACTER
    if (task == Task.RETRIEVE or task == Task.BLIZZARD) and block_of(t, action) != CHOOSE:
        return least_missed(t, p, with_face(p, p.joint if task == Task.RETRIEVE else p.prepared, face_in(t, action)))
    if not Task.RECALL <= task < ASKS_WORD:
        return usual_answer_in(s, t, p, task, card, action)
    if task == Task.EXCHANGE or task == Task.LOSE or task == Task.COLD or task == Task.BLIZZARD:
        return least_missed(t, p, with_face(p, cards_for(s, t, p, task, card), face_in(t, action)))
    cards = answers(s, t, p, task, card)
    face = face_in(t, action) if action < ZOMBIE else CARD_FACES + action - ZOMBIE
    while face_asked(s, t, p, task, lowest(cards)) != face:
        cards &= cards - 1
    return lowest(cards)
