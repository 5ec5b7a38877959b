from collections import Counter
from itertools import combinations

from moondeck.engine.core import NOBODY
from moondeck.engine.records import view
from moondeck.games.alien.content.catalog import catalog
from moondeck.games.alien.content.tables import Team
from moondeck.games.alien.rules.events import Death, EventKind
from moondeck.games.alien.rules.state import Question
from moondeck.games.alien.text.phrases import members

VARIANTS = [{"players": 4}, {"players": 8}]


def assert_conserved(state):
    s, t, players = state._s, state.engine.t, state.engine.sizes.players
    seats = [s.seats[seat] for seat in range(players)]
    items = [s.item_deck, *(p.items for p in seats), *(room.floor for room in s.rooms)]
    assert sum(cards.bit_count() for cards in items) == sum(items).bit_count()
    assert not t.inventory_cards & ~sum(items) & ~s.known_items  # only a card used in full view leaves the game
    plots = [s.plot_deck, s.played_plots, *(p.plots for p in seats), *(p.discarded for p in seats)]
    assert sum(plots) == t.plot_cards and sum(cards.bit_count() for cards in plots) == t.plot_cards.bit_count()
    assert sorted(s.exposure) == [0] * 26 + [1] * 2 + [2] * 2 and s.powers.bit_count() == 3
    bad = 2 if players >= 7 else 1
    assert Counter(state.roles()) == {Team.GOOD: players - 1 - bad, Team.BAD: bad, Team.ALIEN: 1}


def possible_worlds(state, seat):
    """Each (roles, victim, round of infection) that agrees with what the seat witnessed, from its events alone."""
    players = state.engine.sizes.players
    dealt, sightings, stacks, conferences, infection, openly, now = {}, [], {}, [], None, set(), 0
    for time, (kind, _, subject, source, target) in enumerate(state._witnessed(seat).tolist()):
        if kind == EventKind.ROUND:
            now = subject
        elif kind == EventKind.DEALT:
            dealt[source] = subject
        elif kind == EventKind.CONFERS:
            conferences += [(source, target, now, time), (target, source, now, time)]
        elif kind == EventKind.INFECTS:
            dealt[source], infection = Team.ALIEN, (target, now)
        elif kind == EventKind.OPENLY_INFECTED:
            openly.add(source)
        elif kind == EventKind.SHOWS_ALL:
            dealt[source], stacks[source] = subject, target - (source in openly)
        elif kind in (EventKind.SEES_CARD, EventKind.SHOWS_CARD):
            owner = target if kind == EventKind.SEES_CARD else source
            sightings += [(owner, subject, time)] * (owner not in openly)
    if state._s.question == Question.CONFERENCE:
        conferences.pop()  # the seat that is asked has not yet had its chance
    dealt |= {owner: card for owner, card, _ in sightings if card != Team.INFECTED}
    first_round = 5 if players == 4 else 1

    worlds = []
    for alien in range(players):
        chances = [(v, r, time) for a, v, r, time in conferences if a == alien and r >= first_round]
        for victim, when, since in [(NOBODY, 0, 0), *chances]:
            involved = victim != NOBODY and seat in (alien, victim)
            seen = all((card == Team.INFECTED) == (owner == victim and time > since) for owner, card, time in sightings)
            shown = all(extra == (owner == victim) for owner, extra in stacks.items())
            if seen and shown and infection == ((victim, when) if involved else None):
                for bad in combinations(set(range(players)) - {alien}, 2 if players >= 7 else 1):
                    roles = tuple(
                        Team.ALIEN if k == alien else Team.BAD if k in bad else Team.GOOD for k in range(players)
                    )
                    if all(roles[owner] == role for owner, role in dealt.items()):
                        worlds.append((roles, victim, when))
    return worlds


def _shuffled(piles, rng):
    cards = [card for pile in piles for card in members(pile)]
    rng.shuffle(cards)
    return [sum(1 << cards.pop() for _ in range(pile.bit_count())) for pile in piles]


def scramble(state, seat, rng):
    s, players = view(state.record)[0], state.engine.sizes.players
    roles, s.victim, s.infection_round = rng.choice(possible_worlds(state, seat))
    for k, role in enumerate(roles):
        s.seats[k].role = role
    others = [s.seats[k] for k in range(players) if k != seat]

    s.item_deck, *hidden = _shuffled([s.item_deck, *(p.items & ~s.known_items for p in others)], rng)
    s.plot_deck, *plots = _shuffled([s.plot_deck, *(pile for p in others for pile in (p.plots, p.discarded))], rng)
    for k, p in enumerate(others):
        p.items, p.plots, p.discarded = p.items & s.known_items | hidden[k], plots[2 * k], plots[2 * k + 1]

    unseen = [card for card in range(30) if not s.exposure_seen[card] >> seat & 1]
    kinds = [s.exposure[card] for card in unseen]
    for card, kind in zip(unseen, rng.sample(kinds, len(kinds)), strict=True):
        s.exposure[card] = kind

    _scramble_powers(state, s, seat, rng)
    _scramble_ballots(state, s, seat, rng)


def _scramble_powers(state, s, seat, rng):
    events = state._witnessed(seat).tolist()
    seen = {event[2] for event in events if event[0] in (EventKind.SEES_POWER, EventKind.SHOWS_POWER)}
    revealed = [(time, event[3]) for time, event in enumerate(events) if event[0] == EventKind.ALIEN_REVEALED]
    # The Health that Taking You With Me! costs is no wound, and its player dies Dramatically.
    dramatic = any(e[0] == EventKind.DIES and e[2] == Death.DRAMATIC for e in events)
    wounded = any(e[0] == EventKind.WOUNDED and e[3] == alien for time, alien in revealed for e in events[time:])
    wounded = wounded and (s.acid_tested or not dramatic)
    possible = [
        k
        for k, power in enumerate(catalog().powers.values())
        if k not in seen and not (revealed and power.starts_revealed) and not (wounded and "acid" in power.perks)
    ]
    s.powers = sum(1 << power for power in [*seen, *rng.sample(possible, 3 - len(seen))])


def _scramble_ballots(state, s, seat, rng):
    events = state._witnessed(seat).tolist()
    if s.vote == Question.CREW:
        answers, caller = members([event[2] for event in events if event[0] == EventKind.ESCAPE][-1]), None
    elif s.vote == Question.OBJECTIVE:
        answers, caller = [0, 1, 2], None
    else:
        answers, caller = [0, 1], s.turn
    for k in set(range(state.engine.sizes.players)) - {seat, caller}:
        s.seats[k].ballot = sum(1 << answer for answer in rng.sample(answers, s.seats[k].ballot.bit_count()))
