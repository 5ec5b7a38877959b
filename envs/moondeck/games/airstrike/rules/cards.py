"""Drawing, gaining and losing cards."""

from moondeck.authoring import NOBODY, below, count, lowest, note, rule
from ..content.sizes import HEROES, MAX_ITEMS, MAX_SEATS, MAX_WEAPONS, ZOMBIES
from ..content.tables import Moment, Tables
from . import revisions, sides
from .actions import Move
from .events import EventKind, tell
from .questions import as_answers, ask_plainly, pick
from .state import State, TaskKind, character_of, has
from .tasks import push, push_again, push_window


@rule
def kinds_among(t: Tables, side: int, cards: int) -> int:
    kinds = 0
    while cards:
        kinds |= 1 << t.kind_of[side][lowest(cards)]
        cards &= cards - 1
    return kinds


@rule
def any_of(s: State, cards: int) -> int:
    """A random member of the set."""
    for _ in range(below(s.core.rng, count(cards))):
        cards &= cards - 1
    return lowest(cards)


@rule
def draw(s: State, side: int) -> int:
    card = any_of(s, s.decks[side].pile)
    s.decks[side].pile ^= 1 << card
    return card


@rule
def retire(s: State, side: int, card: int) -> None:
    """Discard a card that is in play."""
    s.decks[side].in_play ^= 1 << card
    s.decks[side].discards |= 1 << card


@rule
def take_from_hand(s: State, t: Tables, seat: int, kind: int) -> int:
    """Put a card of this kind in play. A copy that the other side knows of goes first, which gives nothing away."""
    deck, held = s.decks[sides.side_of(t, seat)], s.hands[seat] & t.copies[kind]
    card = lowest(held & deck.known if held & deck.known else held)
    s.hands[seat] ^= 1 << card
    deck.known &= ~(1 << card)
    deck.in_play |= 1 << card
    s.drawn_since[seat] = max(s.drawn_since[seat] - 1, 0)
    return card


@rule
def add_to_hand(s: State, t: Tables, seat: int, card: int) -> None:
    side = sides.side_of(t, seat)
    s.hands[seat] |= 1 << card
    s.drawn_since[seat] += 1
    s.tallies[seat].cards_drawn += 1
    note(s.events, sides.seats_of(t, side), EventKind.DRAWS, t.kind_of[side][card], side, 0)
    note(s.events, sides.seats_of(t, 1 - side), EventKind.DRAWS_UNSEEN, 0, side, 0)


@rule
def return_to_deck(s: State, t: Tables, card: int) -> None:
    s.decks[HEROES].discards ^= 1 << card
    s.decks[HEROES].pile |= 1 << card
    s.returned |= 1 << card
    for seat in range(MAX_SEATS):
        s.drawn_since[seat] = 0
    tell(s, EventKind.RETURNED, t.kind_of[HEROES][card], 0, 0)


@rule
def zombie_draw(s: State, t: Tables) -> None:
    deck, seat = s.decks[ZOMBIES], t.hero_players
    if s.task.amount > 1:
        push_again(s).amount -= 1
    if deck.pile == 0:
        deck.pile, deck.discards = deck.discards, 0
        deck.known = s.hands[seat]  # every other card has been seen, so the heroes can work the hand out
        tell(s, EventKind.RESHUFFLE, 0, 0, 0)
    card = draw(s, ZOMBIES)
    if has(t.on_draw[ZOMBIES], card):
        deck.in_play |= 1 << card
        use = t.first_use[t.kind_of[ZOMBIES][card]]
        s.tallies[seat].cards_played += 1
        tell(s, EventKind.PLAYS, use, ZOMBIES, 0)
        push(s, TaskKind.AIM, NOBODY, use, seat).card = card
    else:
        add_to_hand(s, t, seat, card)


@rule
def hero_draw(s: State, t: Tables) -> None:
    if s.decks[HEROES].pile == 0:
        tell(s, EventKind.DECK_EMPTY, 0, 0, 0)
        return
    if s.task.amount > 1:
        push_again(s).amount -= 1
    _receive(s, t, s.task.hero, draw(s, HEROES))


@rule
def _receive(s: State, t: Tables, hero: int, card: int) -> None:
    if has(t.hand_cards[HEROES], card):
        add_to_hand(s, t, sides.owner(t, hero), card)
        return
    tell(s, EventKind.FINDS, t.kind_of[HEROES][card], character_of(s, hero), 0)
    if has(t.on_draw[HEROES], card):
        s.decks[HEROES].discards |= 1 << card
        push(s, TaskKind.NEED, hero, 0, 0)
    else:
        _carry(s, t, hero, card)


@rule
def _carry(s: State, t: Tables, hero: int, card: int) -> None:
    sides.tally_of(s, t, hero).items += 1
    s.flares_found += has(t.flares, card)
    s.heroes[hero].items |= 1 << card
    push(s, TaskKind.LIMIT, hero, 0, 0)


@rule
def take_discard(s: State, t: Tables, hero: int, kind: int) -> None:
    deck = s.decks[HEROES]
    card = lowest(deck.discards & t.copies[kind])
    deck.discards ^= 1 << card
    tell(s, EventKind.TAKES_DISCARD, kind, character_of(s, hero), 0)
    if has(t.hand_cards[HEROES], card):
        s.hands[sides.owner(t, hero)] |= 1 << card
        deck.known |= 1 << card
    else:
        _carry(s, t, hero, card)


@rule
def fetch(s: State, t: Tables, hero: int, cards: int) -> None:
    """The hero takes one of these items out of the deck."""
    card = lowest(s.decks[HEROES].pile & cards)
    s.decks[HEROES].pile ^= 1 << card
    tell(s, EventKind.FETCHES, t.kind_of[HEROES][card], character_of(s, hero), 0)
    _carry(s, t, hero, card)


@rule
def look_at_two(s: State, t: Tables, hero: int) -> None:
    for _ in range(2):
        card = draw(s, HEROES)
        s.looked_at |= 1 << card
        note(s.events, sides.seats_of(t, HEROES), EventKind.LOOKS_AT, t.kind_of[HEROES][card], character_of(s, hero), 0)
    push(s, TaskKind.KEEP, hero, 0, 0)


@rule
def keep_one(s: State, t: Tables) -> None:
    hero = s.task.hero
    if not s.answered:
        ask_plainly(s, sides.owner(t, hero), False)
        return
    card = lowest(s.looked_at & t.copies[s.index])
    other = lowest(s.looked_at ^ 1 << card)
    s.looked_at = 0
    s.decks[HEROES].discards |= 1 << other
    tell(s, EventKind.DROPS, t.kind_of[HEROES][other], character_of(s, hero), 0)
    _receive(s, t, hero, card)


@rule
def discards_on_offer(s: State, t: Tables) -> int:
    """The discards that may be taken: for a counter the flares, and for Just What I Needed any card but its like."""
    return s.decks[HEROES].discards & (t.flares if s.task.kind == TaskKind.TAKE_FLARE else ~t.on_draw[HEROES])


@rule
def deck_offers(s: State, t: Tables) -> int:
    """The kinds of move that take from the deck instead. Flares never go to a hand, so all know if it has one."""
    may_draw = s.task.kind == TaskKind.NEED and discards_on_offer(s, t) == 0
    return int(s.decks[HEROES].pile & t.flares != 0) << Move.FETCH_FLARE | int(may_draw) << Move.DRAW


@rule
def take_what_is_needed(s: State, t: Tables) -> None:
    """The hero takes a discard, fetches a flare or draws. The seat is asked only if there is a choice."""
    hero, kinds, from_deck = s.task.hero, kinds_among(t, HEROES, discards_on_offer(s, t)), deck_offers(s, t)
    may_pass = s.task.kind == TaskKind.TAKE_FLARE and t.limits.revision >= revisions.MAY_TAKE_FLARE
    if not s.answered and count(kinds) + count(from_deck) + int(may_pass) > 1:
        ask_plainly(s, sides.owner(t, hero), may_pass)
    elif s.answered and s.move == Move.PASS:
        tell(s, EventKind.LEAVES_FLARE, 0, character_of(s, hero), 0)
    elif s.move == Move.FETCH_FLARE if s.answered else has(from_deck, Move.FETCH_FLARE):
        fetch(s, t, hero, t.flares)
    elif kinds:
        take_discard(s, t, hero, s.index if s.answered else lowest(kinds))
    elif has(from_deck, Move.DRAW):
        push(s, TaskKind.HERO_DRAW, hero, 0, 1)


@rule
def discard_item(s: State, t: Tables, hero: int, card: int) -> None:
    s.heroes[hero].items ^= 1 << card
    s.decks[HEROES].discards |= 1 << card
    kind = EventKind.LOSES if s.task.kind == TaskKind.LOSE else EventKind.DROPS
    tell(s, kind, t.kind_of[HEROES][card], character_of(s, hero), 0)


@rule
def push_loss(s: State, t: Tables, hero: int, card: int) -> None:
    """The item will be lost, unless it is a gun and the heroes save it."""
    push(s, TaskKind.LOSE, hero, 0, 0).card = card
    if has(t.guns, card):
        push_window(s, t, Moment.LOSING_GUN, hero).card = card


@rule
def lose_item(s: State, t: Tables) -> None:
    if has(s.heroes[s.task.hero].items, s.task.card):
        discard_item(s, t, s.task.hero, s.task.card)


@rule
def keep_to_limit(s: State, t: Tables) -> None:
    hero = s.task.hero
    items = s.heroes[hero].items & t.carried
    surplus = items & t.weapons if count(items & t.weapons) > MAX_WEAPONS else items if count(items) > MAX_ITEMS else 0
    kind = pick(s, sides.owner(t, hero), Move.DISCARD, as_answers(kinds_among(t, HEROES, surplus)), False)
    if kind != NOBODY:
        discard_item(s, t, hero, lowest(items & t.copies[kind]))
        push_again(s)


@rule
def recycle(s: State, t: Tables) -> None:
    """The seat `what` shuffles up to `amount` discards back. The card that does so is still in play, so not itself."""
    discards = s.decks[HEROES].discards if s.task.amount else 0
    kind = pick(s, s.task.what, Move.TAKE, as_answers(kinds_among(t, HEROES, discards)), s.task.target != NOBODY)
    if kind != NOBODY:
        return_to_deck(s, t, lowest(discards & t.copies[kind]))
        task = push_again(s)
        task.amount, task.target = task.amount - 1, kind
    elif not s.asking:
        retire(s, HEROES, s.task.card)
