"""The actions that both games have while no question is open: which are legal, and how those with a card begin."""

from moondeck.authoring import Moves, count, has, lowest, offer, rule
from ..content.sorts import ACTING, BANNED, INSTANT
from ..content.tables import Tables, When
from .abilities import may_use, start_effect, use
from .actions import ATTACK, EXPLORE, PLAY, PREPARE, RETRIEVE, USE, block_of, card_action, face_in
from .enemies import attackers
from .events import EventKind, tell
from .hooks import has_effect
from .preparing import affords, prepare, retrieve_price
from .questions import preparable, retrievable
from .state import Seat, State
from .task_kinds import CardQuestion, TaskKind
from .tasks import require
from .zones import card_at, distinct, is_a, with_face


@rule
def offer_common_actions(s: State, t: Tables, p: Seat, moves: Moves) -> None:
    if p.hand and p.area.size:
        offer(moves, EXPLORE)
    places = attackers(p)
    while places:
        offer(moves, ATTACK + lowest(places))
        places &= places - 1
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
        if has(preparable(s, t, p), lowest(cards)) and affords(t, p, lowest(cards), p.hand):
            offer(moves, card_action(t, PREPARE, p.faces[lowest(cards)]))
        cards &= cards - 1
    cards = distinct(p, p.prepared & p.sorts[ACTING + When.USED])
    while cards:
        slot, card = lowest(cards), card_at(t, p, lowest(cards))
        for k in range(card.ability_count):
            if may_use(s, t, p, slot, card.abilities[k]):
                offer(moves, card_action(t, USE + k, p.faces[slot]))
        cards &= cards - 1


@rule
def may_play(s: State, t: Tables, p: Seat, slot: int) -> bool:
    if is_a(p, slot, BANNED):
        return False
    return not is_a(p, slot, INSTANT) or has_effect(s, t, p, slot, card_at(t, p, slot).abilities[0])


@rule
def card_in(t: Tables, p: Seat, action: int) -> int:
    """The slot that a legal action by face is about, while no question is open."""
    block = block_of(t, action)
    if block == PLAY:
        zone = p.hand
    elif block == RETRIEVE:
        zone = retrievable(p)
    else:
        zone = p.unprepared if block == PREPARE else p.prepared
    return lowest(with_face(p, zone, face_in(t, action)))


@rule
def act_with_card(s: State, t: Tables, p: Seat, block: int, slot: int) -> None:
    if block == PLAY:
        play(s, t, p, slot)
    elif block == RETRIEVE:
        require(s, TaskKind.ARRIVE, slot, 1)
        require(s, CardQuestion.PAY, slot, retrieve_price(s, t, p, slot))
    elif block == PREPARE:
        prepare(s, t, p, slot)
    else:
        use(s, t, p, slot, card_at(t, p, slot).abilities[block - USE])


@rule
def play(s: State, t: Tables, p: Seat, slot: int) -> None:
    p.hand ^= 1 << slot
    if is_a(p, slot, INSTANT):
        p.discard |= 1 << slot
        tell(s, p, EventKind.PLAYED, slot)
        start_effect(s, t, p, slot, card_at(t, p, slot).abilities[0])
    else:
        p.unprepared |= 1 << slot
        tell(s, p, EventKind.DEPLOYED, slot)
