"""The action phase: which actions are legal, and how each begins."""

from moondeck.authoring import NOBODY, PASS, Moves, count, lowest, offer, rule
from moondeck.games.deckbuilder.abilities import (
    has_effect,
    may_prepare,
    may_use,
    prepare,
    retrieve_price,
    start_effect,
    use,
)
from moondeck.games.deckbuilder.asking import action_of, answer_in, answers, retrievable
from moondeck.games.deckbuilder.combat import let_attack, suppress, suppressible
from moondeck.games.deckbuilder.enemies import attackers
from moondeck.games.deckbuilder.frames import require, top
from moondeck.games.deckbuilder.hooks import hooks
from moondeck.games.deckbuilder.numbering import block_of, card_action, face_in, verb_of
from moondeck.games.deckbuilder.resolving import answer, carry_on, close
from moondeck.games.deckbuilder.setup import lay_out
from moondeck.games.deckbuilder.state import (
    ATTACK,
    BY_FACE,
    EXPLORE,
    PLAY,
    PREPARE,
    RETRIEVE,
    SUPPRESS,
    USE,
    Happening,
    Seat,
    State,
)
from moondeck.games.deckbuilder.tables import ACTING, BANNED, LEVELS, MANEUVER, Tables, Task, When
from moondeck.games.deckbuilder.turn import end_turn
from moondeck.games.deckbuilder.zones import card_at, distinct, is_a, tell, with_face


@hooks.optional
def setup(s: State, t: Tables) -> None:
    lay_out(s, t, s.seats[0])
    carry_on(s, t)


@rule
def legal(s: State, t: Tables, moves: Moves) -> None:
    p = s.seats[s.core.player]
    if s.depth:
        offer_answers(s, t, p, moves)
        return
    if p.hand and p.area.size:
        offer(moves, EXPLORE)
    waiting = attackers(p)
    while waiting:
        offer(moves, ATTACK + lowest(waiting))
        waiting &= waiting - 1
    offer_others(s, t, p, moves)
    offer_cards(s, t, p, moves)


@hooks.optional
def offer_others(s: State, t: Tables, p: Seat, moves: Moves) -> None:
    """Passing, and the actions that only this game has."""
    if not attackers(p):
        offer(moves, PASS)
    for level in range(1, LEVELS + 1):
        if suppressible(p, level):
            offer(moves, SUPPRESS + level - 1)


@rule
def offer_answers(s: State, t: Tables, p: Seat, moves: Moves) -> None:
    frame = top(s)
    if not frame.least:
        offer(moves, PASS)
    possible = answers(s, t, p, frame.task, frame.card)
    while possible:
        offer(moves, action_of(s, t, p, frame.task, lowest(possible)))
        possible &= possible - 1


@rule
def may_play(s: State, t: Tables, p: Seat, slot: int) -> bool:
    if is_a(p, slot, BANNED):
        return False
    return not is_a(p, slot, MANEUVER) or has_effect(s, t, p, slot, card_at(t, p, slot).abilities[0])


@rule
def offer_cards(s: State, t: Tables, p: Seat, moves: Moves) -> None:
    cards = distinct(p, p.hand)
    while cards:
        if may_play(s, t, p, lowest(cards)):
            offer(moves, card_action(t, PLAY, p.faces[lowest(cards)]))
        cards &= cards - 1
    cards = distinct(p, retrievable(p))
    while cards:
        if retrieve_price(s, t, p, lowest(cards)) <= count(p.hand):
            offer(moves, card_action(t, RETRIEVE, p.faces[lowest(cards)]))
        cards &= cards - 1
    cards = distinct(p, p.unprepared)
    while cards:
        if may_prepare(s, t, p, lowest(cards)):
            offer(moves, card_action(t, PREPARE, p.faces[lowest(cards)]))
        cards &= cards - 1
    cards = distinct(p, p.prepared & p.sorts[ACTING + When.USED])
    while cards:
        slot, card = lowest(cards), card_at(t, p, lowest(cards))
        for k in range(card.ability_count):
            if may_use(s, t, p, slot, card.abilities[k]):
                offer(moves, card_action(t, USE + k, p.faces[slot]))
        cards &= cards - 1


@hooks.optional
def card_in(t: Tables, p: Seat, action: int) -> int:
    """The slot that a legal action by face is about, between frames."""
    block = block_of(t, action)
    if block == PLAY:
        zone = p.hand
    elif block == RETRIEVE:
        zone = retrievable(p)
    else:
        zone = p.unprepared if block == PREPARE else p.prepared
    return lowest(with_face(p, zone, face_in(t, action)))


@rule
def apply(s: State, t: Tables, action: int) -> None:
    p = s.seats[s.core.player]
    if s.depth and action == PASS:
        close(s, t, p)
    elif s.depth:
        answer(s, t, p, answer_in(s, t, p, top(s).task, top(s).card, action))
    else:
        act(s, t, p, action)
    carry_on(s, t)


@hooks.optional
def act(s: State, t: Tables, p: Seat, action: int) -> None:
    if action == PASS:
        end_turn(s, t, p)
    elif action == EXPLORE:
        require(s, Task.EXPLORE, NOBODY, 1)
        require(s, Task.PAY, NOBODY, 1)
    elif action < ATTACK:
        suppress(s, p, action - SUPPRESS + 1)
    elif action < BY_FACE:
        let_attack(s, t, p, action - ATTACK)
    else:
        act_with_card(s, t, p, verb_of(t, action), card_in(t, p, action))


@rule
def act_with_card(s: State, t: Tables, p: Seat, block: int, slot: int) -> None:
    if block == PLAY:
        play(s, t, p, slot)
    elif block == RETRIEVE:
        require(s, Task.ARRIVE, slot, 1)
        require(s, Task.PAY, slot, retrieve_price(s, t, p, slot))
    elif block == PREPARE:
        prepare(s, t, p, slot)
    else:
        use(s, t, p, slot, card_at(t, p, slot).abilities[block - USE])


@rule
def play(s: State, t: Tables, p: Seat, slot: int) -> None:
    p.hand ^= 1 << slot
    if is_a(p, slot, MANEUVER):
        p.discard |= 1 << slot
        tell(s, p, Happening.PLAYED, slot)
        start_effect(s, t, p, slot, card_at(t, p, slot).abilities[0])
    else:
        p.unprepared |= 1 << slot
        tell(s, p, Happening.DEPLOYED, slot)
