from moondeck.engine.core import NOBODY
from moondeck.engine.records import view
from moondeck.games.airstrike.content.areas import spaces_in, stored
from moondeck.games.airstrike.content.sizes import COUNTERS, HEROES, POOL, ZOMBIES
from moondeck.games.airstrike.rules.state import TaskKind, members

VARIANTS = [{"hero_players": 4, "airstrikes": 14}]


def seats_of(state, side):
    return [seat for seat, role in enumerate(state.roles()) if role == side]


def assert_conserved(state):
    s, t = state._s, state.engine.t
    for side in (HEROES, ZOMBIES):
        deck, hands = s.decks[side], [s.hands[seat] for seat in seats_of(state, side)]
        piles = [deck.pile, deck.discards, deck.in_play, *hands]
        piles += [s.looked_at, *(hero.items for hero in s.heroes)] if side == HEROES else []
        assert sum(piles) == t.deck[side] and sum(pile.bit_count() for pile in piles) == t.deck[side].bit_count()
        assert not sum(hands) & ~t.hand_cards[side] and not deck.known & ~sum(hands)
    assert sorted(s.counter_number) == [1, 2, 3, 4, 5, 6]
    assert s.walking == sum((zombie.space != NOBODY) << k for k, zombie in enumerate(s.zombies))
    assert (s.walking >> POOL).bit_count() <= s.deaths
    tasks = [s.task, *s.tasks[: s.depth]]
    assert_nothing_stuck_in_play(s, t, tasks, state.is_terminal)
    if not any(task.kind == TaskKind.PUSH_OUT for task in tasks):  # else a strike is still being resolved
        assert not {figure.space for figure in (*s.heroes, *s.zombies)} & set(spaces_in(stored(s.ruins)))
    counters = [building for building in s.counter_at if building != NOBODY]
    assert len(set(counters)) == len(counters) and all((s.buildings & ~s.taken) >> each & 1 for each in counters)


def assert_nothing_stuck_in_play(s, t, tasks, over):
    waiting = {task.card for task in tasks}
    lasting = [{hero.faith for hero in s.heroes}, {effect.card for effect in s.lasting}]
    assert over or all(set(members(s.decks[side].in_play)) <= waiting | lasting[side] for side in (HEROES, ZOMBIES))


def scramble(state, seat, rng):
    s, t = view(state.record)[0], state.engine.t
    hidden = [counter for counter in range(COUNTERS) if not s.counters_shown >> counter & 1]
    numbers = [s.counter_number[counter] for counter in hidden]
    for counter, number in zip(hidden, rng.sample(numbers, len(numbers)), strict=True):
        s.counter_number[counter] = number

    side = 1 - state.roles()[seat]
    deck, seats = s.decks[side], seats_of(state, side)
    looked_at = s.looked_at if side == HEROES else 0
    unseen = deck.pile | looked_at | sum(s.hands[other] & ~deck.known for other in seats)
    for other in seats:
        cards = rng.sample(members(unseen & t.hand_cards[side]), (s.hands[other] & ~deck.known).bit_count())
        s.hands[other] = s.hands[other] & deck.known | sum(1 << card for card in cards)
        unseen &= ~s.hands[other]
    if looked_at:
        s.looked_at = sum(1 << card for card in rng.sample(members(unseen), 2))
        unseen ^= s.looked_at
    deck.pile = unseen
