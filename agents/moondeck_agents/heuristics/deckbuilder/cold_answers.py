"""A score for each answer to a question that The Long Cold adds or changes."""

from moondeck.authoring import PASS, count, default_of, has, rule
from moondeck.games.deckbuilder.abilities import full_price
from moondeck.games.deckbuilder.cold.asking import answer_in, face_asked
from moondeck.games.deckbuilder.cold.helping import in_discard, only_asks_consent
from moondeck.games.deckbuilder.cold.outlook import wanted_later
from moondeck.games.deckbuilder.cold.state import COMPANION, SCOUT_JOINT, ColdSeat, ColdState
from moondeck.games.deckbuilder.cold.tables import AMBUSH, CARD_FACES, ColdTables
from moondeck.games.deckbuilder.cold.zombies import bite
from moondeck.games.deckbuilder.enemies import health
from moondeck.games.deckbuilder.frames import top
from moondeck.games.deckbuilder.outlook import survivable
from moondeck.games.deckbuilder.state import Enemy, Frame
from moondeck.games.deckbuilder.tables import ASKS_CARD, IN_TERM, Task
from moondeck.games.deckbuilder.zones import card_at
from moondeck_agents.heuristics.deckbuilder import answers
from moondeck_agents.heuristics.deckbuilder.actions import AT_ONCE
from moondeck_agents.heuristics.deckbuilder.answers import word_score
from moondeck_agents.heuristics.deckbuilder.cold_worth import gain_from_helping
from moondeck_agents.heuristics.deckbuilder.weights import Weights
from moondeck_agents.heuristics.deckbuilder.worth import worth

usual_answer_score = default_of(answers.answer_score)


@rule
def answer_score(s: ColdState, t: ColdTables, p: ColdSeat, w: Weights, action: int) -> float:
    frame = top(s)
    if action == PASS or ASKS_CARD <= frame.task < Task.RECALL:
        return usual_answer_score(s, t, p, w, action)
    chosen, owner = answer_in(s, t, p, frame.task, frame.card, action), s.seats[frame.on]
    if frame.task < ASKS_CARD:
        return target_score(owner.enemies[chosen], frame)
    if only_asks_consent(s):
        return 1.0
    if frame.task == Task.WHOM:
        return gain_from_helping(s, t, p, w, chosen, s.frames[s.depth - 2].task, s.frames[s.depth - 2].left)
    if frame.task == Task.RECRUIT or action == SCOUT_JOINT:
        return 0.5
    if action == COMPANION:
        return 2 * AT_ONCE if frame.task == Task.WOUND else 1.0
    if frame.task >= Task.HEAL:
        return word_score(s, t, owner, w, frame, chosen)
    if face_asked(s, t, p, frame.task, chosen) >= CARD_FACES:
        return zombie_card_score(card_at(t, owner, chosen).size - owner.fallen[chosen], frame)
    return card_score(s, t, p, w, frame.task, chosen)


@rule
def target_score(zombie: Enemy, frame: Frame) -> float:
    """Attackers first. By the figure, finish a card if it can be done; by the card, take the worst."""
    score = (20.0 if zombie.held else 40.0 * bite(zombie)) + (3.0 if zombie.keywords & AMBUSH else 0.0)
    if frame.task != Task.LETHAL and frame.task != Task.BASHING and frame.task != Task.REMOVE:
        return score + 4 * health(zombie)
    spoilt = (zombie.bashing > 0) != (frame.task == Task.BASHING)  # a card with one figure discarded comes back anyway
    return (
        score + (10.0 + health(zombie) if health(zombie) <= frame.left else -health(zombie)) - (5.0 if spoilt else 0.0)
    )


@rule
def zombie_card_score(figures: int, frame: Frame) -> float:
    if in_discard(frame.task):
        return 20.0 + figures if figures <= frame.left else 1.0
    if frame.task == Task.ROUSE:  # few cards, and no figure more than must be
        return -1.0 if not frame.least else figures if figures <= frame.least else frame.least - figures
    return figures if frame.task == Task.DISMISS else -figures


@rule
def card_score(s: ColdState, t: ColdTables, p: ColdSeat, w: Weights, task: int, slot: int) -> float:
    mission = t.missions[s.mission]
    if task == Task.TAKE_BACK:
        return 1.0 if mission.sorts[t.printed[slot]] >> IN_TERM or has(mission.prepared, slot) else -1.0
    value = worth(mission, t, p, w, slot)
    if task == Task.CARRY:
        return (
            AT_ONCE
            + value
            - w.carry_cost * full_price(t, p, slot)
            - (w.carry_own if has(p.starting_deck, slot) else 0.0)
        )
    if task == Task.RECALL or task == Task.FETCH or task == Task.RAID:
        return AT_ONCE + value
    if task == Task.COLD:
        return (AT_ONCE if survivable(t, p) == 0 else w.frostbite * (1 + count(p.wounds))) - value
    if task == Task.EXCHANGE and wanted_later(s, t, p.faces[slot]):
        value += w.wanted
    if task == Task.BLIZZARD and has(p.prepared, slot):
        value += 0.001  # of two copies, the unprepared one goes
    return -value
