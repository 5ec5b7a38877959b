"""Drawing, gaining and losing cards."""

from moondeck.authoring import NOBODY, below, count, lowest, note, rule
from moondeck.games.airstrike.actions import Move
from moondeck.games.airstrike.agenda import (
    again,
    ask_plainly,
    has,
    menu_of,
    owner,
    pick,
    plan,
    plan_window,
    seats_of,
    side_of,
    tell,
)
from moondeck.games.airstrike.figures import who
from moondeck.games.airstrike.happenings import Happening
from moondeck.games.airstrike.revisions import MAY_TAKE_FLARE
from moondeck.games.airstrike.sizes import HEROES, MAX_ITEMS, MAX_SEATS, MAX_WEAPONS, ZOMBIES
from moondeck.games.airstrike.state import State, Step
from moondeck.games.airstrike.tables import Moment, Tables


@rule
def kinds_among(t: Tables, side: int, cards: int) -> int:
    kinds = 0
    while cards:
        kinds |= 1 << t.kind_of[side][lowest(cards)]
        cards &= cards - 1
    return kinds


@rule
def any_of(s: State, cards: int) -> int:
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
    s.decks[side].in_play ^= 1 << card
    s.decks[side].discards |= 1 << card


@rule
def take_from_hand(s: State, t: Tables, seat: int, kind: int) -> int:
    """A copy that the other side knows of goes first, so that playing it gives nothing away."""
    deck, held = s.decks[side_of(t, seat)], s.hands[seat] & t.copies[kind]
    card = lowest(held & deck.known if held & deck.known else held)
    s.hands[seat] ^= 1 << card
    deck.known &= ~(1 << card)
    deck.in_play |= 1 << card
    s.drawn_since[seat] = max(s.drawn_since[seat] - 1, 0)
    return card


@rule
def add_to_hand(s: State, t: Tables, seat: int, card: int) -> None:
    side = side_of(t, seat)
    s.hands[seat] |= 1 << card
    s.drawn_since[seat] += 1
    note(s.events, seats_of(t, side), Happening.DRAWS, t.kind_of[side][card], side, 0)
    note(s.events, seats_of(t, 1 - side), Happening.DRAWS_UNSEEN, 0, side, 0)


@rule
def return_to_deck(s: State, t: Tables, card: int) -> None:
    s.decks[HEROES].discards ^= 1 << card
    s.decks[HEROES].pile |= 1 << card
    s.returned |= 1 << card
    for seat in range(MAX_SEATS):
        s.drawn_since[seat] = 0
    tell(s, Happening.RETURNED, t.kind_of[HEROES][card], 0, 0)


@rule
def zombie_draw(s: State, t: Tables) -> None:
    deck, seat = s.decks[ZOMBIES], t.hero_players
    if s.task.amount > 1:
        again(s).amount -= 1
    if deck.pile == 0:
        deck.pile, deck.discards = deck.discards, 0
        deck.known = s.hands[seat]  # every other card has been seen
        tell(s, Happening.RESHUFFLE, 0, 0, 0)
    card = draw(s, ZOMBIES)
    if has(t.on_draw[ZOMBIES], card):
        deck.in_play |= 1 << card
        use = t.first_use[t.kind_of[ZOMBIES][card]]
        tell(s, Happening.PLAYS, use, ZOMBIES, 0)
        plan(s, Step.AIM, NOBODY, use, seat).card = card
    else:
        add_to_hand(s, t, seat, card)


@rule
def hero_draw(s: State, t: Tables) -> None:
    if s.decks[HEROES].pile == 0:
        tell(s, Happening.DECK_EMPTY, 0, 0, 0)
        return
    if s.task.amount > 1:
        again(s).amount -= 1
    _receive(s, t, s.task.hero, draw(s, HEROES))


@rule
def _receive(s: State, t: Tables, hero: int, card: int) -> None:
    if has(t.hand_cards[HEROES], card):
        add_to_hand(s, t, owner(t, hero), card)
        return
    tell(s, Happening.FINDS, t.kind_of[HEROES][card], who(s, hero), 0)
    if has(t.on_draw[HEROES], card):
        s.decks[HEROES].discards |= 1 << card
        plan(s, Step.NEED, hero, 0, 0)
    else:
        _carry(s, hero, card)


@rule
def _carry(s: State, hero: int, card: int) -> None:
    s.heroes[hero].items |= 1 << card
    plan(s, Step.LIMIT, hero, 0, 0)


@rule
def take_discard(s: State, t: Tables, hero: int, kind: int) -> None:
    deck = s.decks[HEROES]
    card = lowest(deck.discards & t.copies[kind])
    deck.discards ^= 1 << card
    tell(s, Happening.TAKES_DISCARD, kind, who(s, hero), 0)
    if has(t.hand_cards[HEROES], card):
        s.hands[owner(t, hero)] |= 1 << card
        deck.known |= 1 << card
    else:
        _carry(s, hero, card)


@rule
def fetch(s: State, t: Tables, hero: int, cards: int) -> None:
    """One of these items, out of the deck."""
    card = lowest(s.decks[HEROES].pile & cards)
    s.decks[HEROES].pile ^= 1 << card
    tell(s, Happening.FETCHES, t.kind_of[HEROES][card], who(s, hero), 0)
    _carry(s, hero, card)


@rule
def look_at_two(s: State, t: Tables, hero: int) -> None:
    for _ in range(2):
        card = draw(s, HEROES)
        s.looked_at |= 1 << card
        note(s.events, seats_of(t, HEROES), Happening.LOOKS_AT, t.kind_of[HEROES][card], who(s, hero), 0)
    plan(s, Step.KEEP, hero, 0, 0)


@rule
def keep_one(s: State, t: Tables) -> None:
    hero = s.task.hero
    if not s.answered:
        ask_plainly(s, owner(t, hero), False)
        return
    card = lowest(s.looked_at & t.copies[s.index])
    other = lowest(s.looked_at ^ 1 << card)
    s.looked_at = 0
    s.decks[HEROES].discards |= 1 << other
    tell(s, Happening.DROPS, t.kind_of[HEROES][other], who(s, hero), 0)
    _receive(s, t, hero, card)


@rule
def discards_on_offer(s: State, t: Tables) -> int:
    """For a counter, the flares. For Just What I Needed, any card but its like."""
    return s.decks[HEROES].discards & (t.flares if s.task.step == Step.TAKE_FLARE else ~t.on_draw[HEROES])


@rule
def take_what_is_needed(s: State, t: Tables) -> None:
    """Flares never go to a hand, so everyone knows whether the deck has one."""
    hero, kinds = s.task.hero, kinds_among(t, HEROES, discards_on_offer(s, t))
    in_deck, may_draw = s.decks[HEROES].pile & t.flares != 0, s.task.step == Step.NEED and kinds == 0
    may_pass = s.task.step == Step.TAKE_FLARE and t.limits.revision >= MAY_TAKE_FLARE
    if not s.answered and count(kinds) + int(in_deck) + int(may_draw) + int(may_pass) > 1:
        ask_plainly(s, owner(t, hero), may_pass)
    elif s.answered and s.move == Move.PASS:
        tell(s, Happening.LEAVES_FLARE, 0, who(s, hero), 0)
    elif s.move == Move.FETCH_FLARE if s.answered else in_deck:
        fetch(s, t, hero, t.flares)
    elif kinds:
        take_discard(s, t, hero, s.index if s.answered else lowest(kinds))
    elif may_draw:
        plan(s, Step.HERO_DRAW, hero, 0, 1)


@rule
def discard_item(s: State, t: Tables, hero: int, card: int) -> None:
    s.heroes[hero].items ^= 1 << card
    s.decks[HEROES].discards |= 1 << card
    happening = Happening.LOSES if s.task.step == Step.LOSE else Happening.DROPS
    tell(s, happening, t.kind_of[HEROES][card], who(s, hero), 0)


@rule
def plan_loss(s: State, t: Tables, hero: int, card: int) -> None:
    plan(s, Step.LOSE, hero, 0, 0).card = card
    if has(t.guns, card):
        plan_window(s, t, Moment.LOSING_GUN, hero).card = card


@rule
def keep_to_limit(s: State, t: Tables) -> None:
    hero = s.task.hero
    items = s.heroes[hero].items & t.carried
    surplus = items & t.weapons if count(items & t.weapons) > MAX_WEAPONS else items if count(items) > MAX_ITEMS else 0
    kind = pick(s, owner(t, hero), Move.DISCARD, menu_of(kinds_among(t, HEROES, surplus)), False)
    if kind != NOBODY:
        discard_item(s, t, hero, lowest(items & t.copies[kind]))
        again(s)


@rule
def recycle(s: State, t: Tables) -> None:
    """`what` is the seat. The card that does this is still in play, so it cannot return itself."""
    discards = s.decks[HEROES].discards if s.task.amount else 0
    kind = pick(s, s.task.what, Move.TAKE, menu_of(kinds_among(t, HEROES, discards)), s.task.target != NOBODY)
    if kind != NOBODY:
        return_to_deck(s, t, lowest(discards & t.copies[kind]))
        task = again(s)
        task.amount, task.target = task.amount - 1, kind
    elif not s.asking:
        retire(s, HEROES, s.task.card)
